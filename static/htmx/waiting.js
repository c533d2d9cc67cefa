// Shows each waiting write in words, where it was made, and locks what must not be sent twice.
//
// A form is locked until it is answered, unless it says otherwise:
//   data-amends (on a field)  it changes something that exists, so a second save builds on the first
//   data-each="skill other"   it is locked only for what the first filled one of those fields names
// data-label words its writes, with fields in braces, and data-waits-in is where they are shown.
"use strict";

const NOTICED_MS = 500; // a write that is answered sooner is never shown
const MOST_EARLIER = 10;

const amends = (form) => Boolean(form.querySelector("[data-amends]"));
const valueIn = (body, wanted) => body.find(([name]) => name === wanted)?.[1].trim() ?? "";
const bodyOf = (form) =>
  [...new FormData(form)].filter(([name]) => !["csrfmiddlewaretoken", "key"].includes(name));

const waiting = {
  saved: [], // this page's answered writes
  shown: new Set(),

  start() {
    if (!live.isOn) queue.writes.forEach((write) => this.refill(write));

    on("outbox:changed htmx:afterSettle dialog:opened dialog:closed", () => this.draw());
    on("outbox:taken", ({ detail: { write, form } }) => {
      if (!live.isOn && !write.inDialog) back.remember(write);
      if (form.closest("details[name]")) dialog.putAway(form);
      forms.clearOnce(form);
      this.draw();
      setTimeout(() => this.draw(), NOTICED_MS + 20);
    });
    on("outbox:saved", ({ detail }) => this.finish(detail));
    on("outbox:refused", ({ detail }) => this.forget(detail.write));
    onClick("[data-act]", (button) => {
      const write = queue.writes.find(({ key }) => key === button.closest("li").dataset.key);
      if (!write) return;
      if (button.dataset.act === "cancel") this.forget(write);
      outbox[button.dataset.act](write);
      if (button.dataset.act === "cancel" && !write.sent) say("cancelled", write);
    });
  },

  // What pressing a form's button asks for.
  writeOf(form, button) {
    const fields = bodyOf(form);
    const body = button?.name ? [...fields, [button.name, button.value]] : fields;
    const from = form.getAttribute("hx-post");
    const names = form.dataset.each?.split(" ") ?? [];
    const subject = names.map((name) => valueIn(body, name)).find(Boolean);
    const sameDrawing = (other) =>
      other.from === from && amends(form) && valueIn(other.body, "seen") === valueIn(body, "seen");
    const earlier = [...this.saved, history.state ?? {}, ...queue.writes].filter(sameDrawing);
    const bodies = new Map(earlier.map((each) => [each.key, each.body]));
    return {
      url: button?.getAttribute("formaction") ?? from,
      from,
      body,
      isPressed: Boolean(button?.name),
      earlier: [...bodies.values()].slice(-MOST_EARLIER),
      subject: subject ?? dialog.asking?.subject,
      inDialog: dialog.element.contains(form),
      label: this.describe(form, button, body, subject),
    };
  },

  describe(form, button, body, subject) {
    const modifier = valueIn(body, "modifier");
    const number = readNumber(modifier);
    if (subject && number === 0) return subject;
    if (subject) return sentence("modified", { subject, modifier: signed(number) ?? modifier });
    if (form.dataset.label) return fill(form.dataset.label, Object.fromEntries(body));

    const heading =
      form.querySelector(":scope.card > h2") ?? form.closest("dialog, main")?.querySelector("h1");
    const typed = [...form.elements].find((field) => isTyped(field) && field.value.trim())?.value;
    const pressed = button?.getAttribute("aria-label") ?? button?.textContent;
    const what = oneLine((button?.name ? pressed : typed) ?? pressed ?? sentence("save"));
    const where = dialog.asking?.label ?? oneLine(heading?.textContent ?? document.title);
    return sentence("label", { where, what: what.length > 50 ? `…${what.slice(-50)}` : what });
  },

  formOf(write) {
    const selector = `form[hx-post="${CSS.escape(write.from)}"]`;
    const isOurs = dialog.asking ? write.order === dialog.asking.order : write.inDialog;
    return (
      (isOurs && dialog.element.querySelector(selector)) || byId("page").querySelector(selector)
    );
  },

  forbids(form, subject, writes = queue.writes) {
    if (amends(form)) return false;
    const isSame = (write) =>
      !form.dataset.each || write.subject?.toLowerCase() === subject?.toLowerCase();
    const holds = (write) => !write.cancels && this.formOf(write) === form && isSame(write);
    return [...writes, ...this.spent(writes)].some(holds);
  },

  forget({ key }) {
    if (history.state?.key === key) back.remember(null);
    this.draw();
  },

  spent(writes) {
    const form = history.state?.key && this.formOf(history.state);
    const isOver = form && !amends(form) && !writes.some(({ key }) => key === history.state.key);
    return isOver ? [{ ...history.state, spent: true }] : [];
  },

  refill(write) {
    if (write.cancels || write.inDialog || !isOnPage(write)) return;
    const form = this.formOf(write);
    for (const field of form?.querySelectorAll("input, select, textarea") ?? []) {
      const values = write.body.filter(([name]) => name === field.name).map(([, value]) => value);
      if (/checkbox|radio/.test(field.type)) field.checked = values.includes(field.value);
      else if (values.length) field.value = values[0];
    }
    if (form) back.remember(write);
  },

  // Its answer leads on only if its owner is still at the form, and has added nothing since.
  finish({ write, form, next }) {
    if (write.cancels) return say("cancelled", write);
    this.saved.push(write);
    if (history.state?.key === write.key) back.remember({ ...write, next });
    const isHere = form && (dialog.element.contains(form) || (!write.inDialog && isOnPage(write)));
    const sent = JSON.stringify(write.isPressed ? write.body.slice(0, -1) : write.body);
    const goesOn = isHere && amends(form) && JSON.stringify(bodyOf(form)) !== sent;
    const follows = queue.writes.some((other) => other.from === write.from);
    const staysInUse = form && (amends(form) || form.dataset.each || history.state?.key);
    const showsItself = live.isOn && isOnPage(write) && !next;

    if (isHere && (write.inDialog || !staysInUse)) dialog.putAway(form);
    if (isHere && (next || !live.isOn) && !goesOn && !follows) outbox.leave(next);
    else if (this.shown.has(write.key) && !showsItself) say("saved", write);
    this.draw();
  },

  draw() {
    const writes = queue.writes;
    const trouble = writes[0] && outbox.trouble?.key === writes[0].key ? outbox.trouble : null;
    // "sending" dims the last result, and trouble may take too long for that.
    document.body.classList.toggle("sending", writes.length > 0 && !trouble);
    this.lock(writes);

    const isNoticed = (write) => trouble || write.spent || Date.now() - write.made >= NOTICED_MS;
    const places = new Map(
      [...document.querySelectorAll("ul.waits")].map((ul) => [ul.parentElement, []]),
    );
    for (const write of [...writes, ...(outbox.leaving ? [] : this.spent(writes))].filter(
      isNoticed,
    )) {
      const form = this.formOf(write);
      const place = form
        ? (byId(form.dataset.waitsIn) ?? form.querySelector(".finish") ?? form)
        : byId("outbox");
      places.set(place, [...(places.get(place) ?? []), this.line(write, writes[0], trouble)]);
      this.shown.add(write.key);
    }
    places.forEach((lines, place) => this.list(place, lines));
  },

  lock(writes) {
    document.querySelectorAll("[data-locked]").forEach((control) => forms.lock(control, false));
    for (const form of new Set(
      [...writes, ...this.spent(writes)].map((write) => this.formOf(write)),
    )) {
      for (const control of form?.elements ?? []) {
        const names = form.dataset.each?.split(" ");
        const mayLock = names
          ? control.type === "submit" && names.includes(control.name)
          : !control.dataset.act;
        if (mayLock && this.forbids(form, control.value, writes)) forms.lock(control, true);
      }
    }
  },

  line(write, first, trouble) {
    const held = write === first ? trouble?.name : trouble?.name === "old" && "behind";
    const state = write.spent ? "spent" : isOld(write) ? "old" : held;
    const line = byId("lines").content.firstElementChild.cloneNode(true);
    line.dataset.key = write.key;
    const stage = write.spent ? "sent" : write.cancels ? "cancelling" : "waiting";
    line.querySelector("b").textContent = sentence(stage, write);
    const advice = [
      state === "unconfirmed" && trouble.advice ? trouble.advice : state && sentence(state),
      write === first && queue.diesWithPage && sentence("keep-open"),
    ];
    line.querySelector("small").textContent = advice.filter(Boolean).join(" ");
    const offers = {
      retry: ["slow", "unconfirmed"].includes(state),
      confirm: state === "old",
      cancel: !write.spent && !write.cancels,
      show: state === "refused" && !isOnPage(write) && write.page,
      open: write.spent && write.next,
      afresh: write.spent && location.pathname + location.search,
    };
    for (const offer of line.querySelectorAll("[data-act], [data-link]")) {
      if (!offers[offer.dataset.act ?? offer.dataset.link]) offer.remove();
      else if (offer.dataset.link) offer.href = offers[offer.dataset.link];
    }
    return line;
  },

  // Patched in place, so that Cancel stays under the finger and nothing is announced twice.
  list(place, lines) {
    const old = place.querySelector(":scope > ul.waits");
    if (!lines.length) return old?.remove();
    const fresh = Object.assign(document.createElement("ul"), {
      className: "waits",
      ariaLive: "polite",
    });
    fresh.toggleAttribute("data-local");
    fresh.append(...lines);
    if (old) morph.node(old, fresh);
    else place.prepend(fresh);
  },
};

const oneLine = (text) => text.replace(/\s+/g, " ").trim();
const signed = (number) =>
  Number.isNaN(number) ? null : `${number < 0 ? "−" : "+"}${Math.abs(number)}`;
