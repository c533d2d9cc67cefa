// A letter or a pip that has just been earned is gold at first.
"use strict";

const INKING_MS = 3000;

if (matchMedia("(prefers-reduced-motion: no-preference)").matches) {
  const gold = { background: "var(--gold)", color: "#5c1508" };
  new MutationObserver((changes) => {
    for (const { target, oldValue } of changes) {
      if (oldValue || !target.matches(".skills .on")) continue;
      target.animate([{ ...gold, offset: 0 }, { ...gold, offset: 0.8 }], INKING_MS);
    }
  }).observe(byId("page"), { subtree: true, attributeFilter: ["class"], attributeOldValue: true });
}
