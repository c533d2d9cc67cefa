// Shows the most urgent of the tray's slips, and all of them once it is opened.
//
// A slip about an entry has its number in data-entry. An alert, or one that is `mine`, leads for a
// while after it arrives, or for as long as it is there if it `stays`.
"use strict";

const JUST_MS = 5000;
const FRESH_MS = 60000;

const greatest = (all, size) => all.reduce((a, b) => (size(b) >= size(a) ? b : a), all[0]);

const tray = {
  isOpen: false,
  arrived: new Map(),
  timer: 0,

  start() {
    byId("slips").prepend(byId("outbox"), byId("status"));
    this.slips.forEach((slip) => this.arrived.set(this.nameOf(slip), -Infinity));
    const changes = { subtree: true, childList: true, attributeFilter: ["hidden"] };
    new MutationObserver(() => this.draw()).observe(byId("slips"), changes);
    on("htmx:afterSettle resize", () => this.draw());
    onClick("body", (_, { target }) => {
      if (target.closest("#tray-handle")) this.show(!this.isOpen);
      else if (!target.closest("#tray")) this.show(false);
    });
    on("keydown", ({ key }) => key === "Escape" && !dialog.element.open && this.show(false));
    on("focusin", ({ target }) => {
      const isBuried = target.closest("#slips .slip:not([data-top])");
      if (isBuried && target.matches(":is(a, button):focus-visible")) this.show(true);
    });
    on("outbox:taken", () => this.show(false));
    this.draw();
  },

  get slips() {
    // Not `isShown`, which would lay the page out in the middle of a tap.
    const isDrawn = (each) => getComputedStyle(each).display !== "none";
    const all = [...byId("slips").querySelectorAll(".slip")];
    return all.filter((slip) => isDrawn(slip) && isDrawn(slip.parentElement));
  },

  nameOf: (slip) => (slip.dataset.entry ? `${slip.id} ${slip.dataset.entry}` : slip),

  ageOf(slip) {
    const name = this.nameOf(slip);
    if (!this.arrived.has(name)) this.arrived.set(name, performance.now());
    return performance.now() - this.arrived.get(name);
  },

  mostUrgent(slips) {
    const all = (selector) => slips.filter((slip) => slip.matches(selector));
    const isFresh = (slip) => slip.matches(".stays") || this.ageOf(slip) < FRESH_MS;
    return [
      ...all("#outbox *"),
      ...all("#messages > :not(.mine)").reverse(),
      ...all(".rolled").filter((slip) => this.ageOf(slip) < JUST_MS),
      ...all("#outcome .asked"),
      ...all(".asked"),
      ...all("#connection"),
      greatest(all(".mine, #alerts > *").filter(isFresh), (slip) => -this.ageOf(slip)),
      ...all("#alerts > *"),
      greatest(all("[data-entry]"), (slip) => Number(slip.dataset.entry)),
      ...slips,
    ].find(Boolean);
  },

  show(isOpen) {
    if (isOpen === this.isOpen) return;
    this.isOpen = isOpen;
    this.draw();
  },

  draw() {
    const { slips } = this;
    const [top, handle] = [this.mostUrgent(slips), byId("tray-handle")];
    for (const slip of byId("slips").querySelectorAll(".slip")) {
      slip.toggleAttribute("data-top", slip === top);
    }
    this.isOpen &&= Boolean(top);
    document.documentElement.dataset.tray = this.isOpen ? "open" : top ? "shut" : "none";
    handle.setAttribute("aria-expanded", this.isOpen);
    const more = slips.filter((slip) => slip !== top && slip.matches(".gold, .harm")).length;
    handle.replaceChildren(...(more && !this.isOpen ? [badge(sentence("more-slips", { count: more }))] : []));
    clearTimeout(this.timer);
    if (top?.matches(".mine, #alerts > *")) this.timer = setTimeout(() => this.draw(), JUST_MS + 20);
  },
};
