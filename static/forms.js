// What every form does, with or without htmx.
"use strict";

const PLAIN_LOCK_MS = 15000; // after that the next page is not coming
const REMEMBERED = "[type=checkbox][name=real], [data-remembered]";

// Enough for a stepper to go on from what was typed, or NaN. The server reads what is sent.
function readNumber(text) {
  const plain = text
    .normalize("NFKC")
    .replace(/[−–—]/g, "-")
    .replace(/\s*([-+])\s*/g, "$1")
    .trim();
  if (!/^([-+]?\d+([-+]\d+)*)?$/.test(plain)) return NaN;
  return (plain.match(/[-+]?\d+/g) ?? []).reduce((sum, term) => sum + Number(term), 0);
}

const stateOf = (field) => (isTick(field) ? "checked" : "value");
const defaultOf = (field) =>
  stateOf(field) === "checked" ? field.defaultChecked : (field.querySelector("[selected]")?.value ?? field.defaultValue);

const forms = {
  start() {
    onClick("[data-locked], [data-sent] [type=submit]", (_, event) => {
      event.preventDefault();
      event.stopImmediatePropagation();
    });
    onClick("[data-step]", (button) => this.step(button));
    onClick("[data-copy]", (button) => {
      byId(button.dataset.copy).select(); // navigator.clipboard does not exist over plain HTTP
      say(document.execCommand("copy") ? "copied" : "selected");
    });
    onClick("[data-print]", () => print());
    on("beforeinput", (event) => this.replaceZero(event));
    on("input", ({ target }) => this.mended(target));
    on("keydown", (event) => event.key === "Enter" && !event.isComposing && this.enter(event));
    on("change", ({ target }) => this.changed(target));
    on("htmx:afterSettle dialog:opened storage pageshow", () => this.recall());
    addEventListener("submit", (event) => event.defaultPrevented || this.sendPlain(event));
    on("pageshow", () =>
      document.querySelectorAll("[data-sent]").forEach((form) => delete form.dataset.sent),
    );
    this.recall();
  },

  step(button) {
    const input = button.parentElement.querySelector("input");
    const { min, max } = input.dataset;
    const number = readNumber(input.value) + button.dataset.step * (input.dataset.by ?? 1);
    if (Number.isNaN(number)) return input.focus();
    input.value = Math.min(Math.max(number, min), max);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  },

  // Wherever the caret landed, typing 2 into a box that says 0 must not make 20.
  replaceZero(event) {
    const { target: input, data } = event;
    if (!data || !input.matches("[data-min]:read-write") || input.value !== "0") return;
    if (!event.cancelable) return input.select();
    event.preventDefault(); // WebKit drops the key if the box is only emptied
    input.value = data;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  },

  // In a long form that makes something, Enter leads to the next field and only a button saves.
  enter(event) {
    const { target: field } = event;
    if (field.matches("[data-no-enter]")) return event.preventDefault();
    if (!field.matches("form[hx-post]:has(.finish) input") || amends(field.form)) return;
    event.preventDefault();
    const usable = [...field.form.querySelectorAll("input, select, textarea, .finish .primary")];
    usable
      .slice(usable.indexOf(field) + 1)
      .find((each) => each.offsetParent)
      ?.focus();
  },

  // Somebody else's words stay, since they are what is being typed in.
  mended(field) {
    const own = field.closest(".field, .placing > li");
    const errors = [
      ...(own?.querySelectorAll("p.error:not(.theirs)") ?? []),
      ...(field.form?.querySelectorAll("p.error[role=alert]") ?? []),
    ];
    errors.forEach((error) => error.remove());
    own?.querySelectorAll("[aria-invalid]").forEach((each) => each.removeAttribute("aria-invalid"));
  },

  changed(field) {
    if (field.matches(REMEMBERED)) kept.set(this.memoryOf(field), field[stateOf(field)]);
    if (field.files?.[0]?.size > field.dataset.most) this.refuseFile(field);
    // Another file is another request, even on a page that Back has brought.
    if (field.type === "file" && field.form?.elements.key) field.form.elements.key.value = newKey();
    this.recall();
  },

  // Sending it would take minutes, and the refusal could not give back the rest of the form.
  refuseFile(field) {
    const error = make("p", { className: "error", textContent: field.dataset.tooLarge });
    error.setAttribute("role", "alert");
    field.after(error);
    field.value = "";
  },

  memoryOf: (field) =>
    `choice ${queue.account} ${location.pathname.split("/", 3).join("/")} ${field.name}`,

  recall() {
    for (const field of document.querySelectorAll(REMEMBERED)) {
      field[stateOf(field)] = kept.get(this.memoryOf(field)) ?? field[stateOf(field)];
    }
  },

  // A data-once field, such as a roll's modifier, goes with one write and is then cleared.
  clearOnce(form, { unused }) {
    const isSpent = (field) => "once" in field.dataset && !unused.includes(field.name);
    [...form.elements].filter(isSpent).forEach((field) => (field[stateOf(field)] = defaultOf(field)));
    drafts.note(form);
  },

  // For a write that came to nothing.
  restoreOnce(form, { body }) {
    for (const field of form.elements) {
      const sent = body.find(([name]) => name === field.name);
      if (!sent || !("once" in field.dataset) || field[stateOf(field)] !== defaultOf(field))
        continue;
      field[stateOf(field)] = stateOf(field) === "checked" ? sent[1] === field.value : sent[1];
    }
    drafts.note(form);
  },

  // Not `disabled`, which would drop the focus and leave the field out of the form's data.
  lock(control, isLocked) {
    if (control.type === "hidden" || control.matches("fieldset")) return;
    control.toggleAttribute("data-locked", isLocked);
    if (control.matches("input, textarea")) control.readOnly = isLocked;
    if (isLocked) control.setAttribute("aria-disabled", "true");
    else control.removeAttribute("aria-disabled");
  },

  sendPlain(event) {
    const { target: form } = event;
    if (form.getAttribute("method") !== "post") return;
    if ("sent" in form.dataset) return event.preventDefault();
    form.dataset.sent = "";
    setTimeout(() => delete form.dataset.sent, PLAIN_LOCK_MS);
  },
};
