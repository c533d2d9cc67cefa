// When a redraw takes away what the keyboard was on, the focus goes to what is nearest to it.
"use strict";

const keyboard = {
  trail: [], // outwards from the focus: each element, and those on either side of it

  start() {
    on("focusin", ({ target }) => target.closest("#page") && this.note(target));
    on("pointerdown", () => (this.trail = []));
    on("htmx:afterSettle outbox:changed close", () => setTimeout(() => this.recover()));
    onClick("#alerts button", () => setTimeout(() => this.recover()));
  },

  note(element) {
    this.trail = [];
    if (!element.matches(":focus-visible")) return;
    for (let at = element; at.id !== "page"; at = at.parentElement) {
      this.trail.push(at, at.nextElementSibling, at.previousElementSibling);
    }
  },

  recover() {
    const isLost = document.activeElement === document.body || !isShown(document.activeElement);
    if (!isLost || document.querySelector("dialog[open]")) return;
    const near = this.trail.map((each) => byId(each?.id) ?? each).find(isShown);
    if (!near) return;
    // A second Enter must not press a neighbour, so a control gives way to what holds it.
    const isSame = near === (byId(this.trail[0].id) ?? this.trail[0]);
    const place = isSame || near.tabIndex < 0 ? near : near.parentElement;
    if (place.tabIndex < 0) place.tabIndex = -1;
    place.focus({ preventScroll: true });
  },
};

const isShown = (element) => element?.getClientRects().length > 0;
