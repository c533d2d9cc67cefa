// Opens the dialog when an answer lands in #prompt, and closes it once its form is answered.
"use strict";

const OPENS_DIALOG = "a[hx-target='#prompt']";

const dialog = {
  element: document.getElementById("dialog"),
  asking: null, // the write that the dialog is about, if an answer opened it
  cleared: null, // the write whose one-off fields come back if the dialog is just closed
  isAnswered: false,
  address: null, // that it was last fetched from

  start() {
    htmx.defineExtension("dialog", {
      onEvent(name, { target, detail }) {
        if (name === "htmx:configRequest" && target.matches(OPENS_DIALOG)) {
          detail.parameters.next = location.pathname + location.search;
        }
        if (name === "htmx:beforeSend" && target.matches(OPENS_DIALOG)) dialog.asked(detail.xhr);
        if (/^htmx:(afterSwap|oobAfterSwap)$/.test(name) && detail.target === byId("prompt")) {
          dialog.address = detail.xhr?.responseURL;
          dialog.open();
        }
      },
    });
    // htmx would also take the click that asks for a new tab.
    onClick(OPENS_DIALOG, (_, event) => {
      if (event.metaKey || event.ctrlKey) event.stopPropagation();
    });
    onClick("dialog [data-close]", (_, event) => {
      event.preventDefault();
      this.element.close();
    });
    on("outbox:taken", ({ detail }) => (this.isAnswered ||= detail.write.inDialog));
    on("outbox:refused", ({ detail }) => this.refused(detail));
    this.element.addEventListener("close", () => this.closed());
  },

  asked(xhr) {
    unsay("not-opened");
    xhr.addEventListener("loadend", () => {
      if (!releaseOf(xhr) || xhr.status >= 500) say("not-opened");
    });
  },

  open() {
    if (!byId("prompt").childElementCount) return; // all of the answer went elsewhere
    // Everything outside an open dialog is inert. What was said earlier is not about this one.
    if (!this.element.open) [...byId("messages").children].forEach((it) => it.classList.add("earlier"));
    this.element.append(byId("status"));
    // htmx parses these as if scripts were off, and Enter would press a button in one.
    this.element.querySelectorAll("noscript").forEach((each) => each.remove());
    if (!this.element.open) this.element.showModal();
    htmx.trigger(this.element, "dialog:opened");
    // On a phone, the focus in a box would raise the keyboard over the buttons.
    const box = matchMedia("(pointer: fine)").matches && "input:read-write:not(.stepper *)";
    const wanted = ["[aria-invalid]", "[autofocus]", box, "textarea", ".primary"].filter(Boolean);
    const first = wanted.map((selector) => this.element.querySelector(selector)).find(Boolean);
    first?.focus({ preventScroll: first.matches(".primary") }); // a tall one opens at its title
  },

  closed() {
    if (this.element.open) return; // the next one has opened already
    byId("outbox").after(byId("status"));
    byId("prompt").replaceChildren();
    const form = this.cleared && !this.isAnswered && waiting.formOf(this.cleared);
    if (form && !form.closest("details[name]")) forms.restoreOnce(form, this.cleared);
    this.asking = this.cleared = null;
    htmx.trigger(this.element, "dialog:closed");
  },

  refused({ write }) {
    const within = this.element.open ? this.element : document;
    within.querySelector("form [role=alert]")?.scrollIntoView({ block: "nearest" });
    within.querySelector("[aria-invalid]")?.focus();
    if (!this.element.open) return;
    if (write.order !== this.asking?.order) [this.asking, this.cleared] = [write, write];
    this.isAnswered = false;
    if (!waiting.shown.has(write.key) || write.inDialog) return;
    // It has waited, so its owner may no longer know what this is about.
    const about = { className: "quiet", textContent: sentence("about", write) };
    byId("dialog-title")?.after(make("p", about));
  },

  putAway(form) {
    if (this.element.contains(form)) {
      this.element.close();
      return this.closed(); // now, since the next answer may come before the event does
    }
    form.reset();
    forms.recall();
    const pop = form.closest("details[name]");
    if (pop) pops.shut(pop);
  },
};
