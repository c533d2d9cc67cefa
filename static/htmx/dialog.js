// Opens the dialog when an answer lands in #prompt, and puts a form away once it is answered.
"use strict";

const OPENS_DIALOG = "a[hx-target='#prompt']";

const dialog = {
  element: document.getElementById("dialog"),

  start() {
    htmx.defineExtension("dialog", {
      onEvent(name, { target, detail }) {
        if (name === "htmx:configRequest" && target.matches(OPENS_DIALOG)) {
          detail.parameters.next = location.pathname + location.search;
        }
        if (name === "htmx:beforeSend" && target.matches(OPENS_DIALOG)) dialog.asked(detail.xhr);
        if (/^htmx:(afterSwap|oobAfterSwap)$/.test(name) && detail.target === byId("prompt")) {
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
    onClick("details[name] > summary", ({ parentElement }) =>
      setTimeout(() => parentElement.querySelector("input:not([type=hidden])")?.focus()),
    );
    on("outbox:saved", ({ detail }) => detail.form && this.saved(detail.form));
    on("outbox:refused", ({ detail }) => this.refused(detail.form));
    this.element.addEventListener("close", () => this.closed());
  },

  asked(xhr) {
    xhr.addEventListener("loadend", () => {
      if (!releaseOf(xhr) || xhr.status >= 500) say("not-opened");
    });
  },

  open() {
    if (!byId("prompt").childElementCount) return; // all of the answer went elsewhere
    this.element.append(byId("status")); // everything outside an open dialog is inert
    if (!this.element.open) this.element.showModal();
    this.element.querySelector("[autofocus], [aria-invalid], textarea, .primary")?.focus();
  },

  closed() {
    if (this.element.open) return; // the next one has opened already
    document.body.append(byId("status"));
    byId("prompt").replaceChildren();
  },

  saved(form) {
    this.putAway(form);
    if (!live.isOn) location.reload();
  },

  refused(form) {
    // What was typed in place is now in the dialog, beside its message.
    const moved = form?.closest("details[name]") && this.element.querySelector("[aria-invalid]");
    if (moved) this.putAway(form);
    (this.element.open ? this.element : document).querySelector("[aria-invalid]")?.focus();
  },

  putAway(form) {
    if (this.element.contains(form)) return this.element.close();
    if (form.getAttribute("id") !== "roll") form.reset();
    const details = form.closest("details[name]");
    details?.removeAttribute("open");
    details?.firstElementChild.focus();
  },
};
