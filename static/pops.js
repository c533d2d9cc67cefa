// What opens over the page, a menu or the box for an amount, shuts at Escape or on going elsewhere.
"use strict";

const OPEN_POPS = "details.menu[open], details[name][open]";

const pops = {
  start() {
    onClick("#page", (_, { target }) => {
      const isChoice = target.closest(".menu:not(.drawer) > div :is(a, button)");
      for (const pop of document.querySelectorAll(OPEN_POPS)) {
        if (isChoice) this.shut(pop);
        else if (!pop.contains(target) && !target.closest(".waits")) pop.open = false;
      }
    });
    on("keydown", ({ key }) => {
      if (key !== "Escape" || dialog.element.open) return;
      document.querySelectorAll(OPEN_POPS).forEach((pop) => this.shut(pop));
    });
    // Left open, it would cover what the keyboard has gone on to.
    on("keyup", ({ key, target }) => {
      if (key !== "Tab" || !target.closest("#page") || target.closest(".waits")) return;
      document.querySelectorAll(OPEN_POPS).forEach((pop) => (pop.open = pop.contains(target)));
    });
    // iOS raises its keyboard only for a focus that is made inside the tap.
    onClick("details[name]:not([open]) > summary", ({ parentElement: pop }, event) => {
      event.preventDefault();
      pop.open = true;
      pop.querySelector("input:not([type=hidden])").focus();
    });
  },

  shut(pop) {
    pop.open = false;
    pop.firstElementChild.focus({ preventScroll: true });
  },
};
