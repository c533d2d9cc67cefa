// A quick run of taps on − and + is one write: the button that won, with `times`.
// The two buttons have data-run="-1" and data-run="1", and their parent has a data-label.
"use strict";

const RUN_MS = 900;

const run = {
  group: null,
  form: null, // kept, since a redraw may take the row away before the run ends
  sum: 0,
  timer: 0,

  start() {
    on("click", (event) => {
      const button = event.target.closest("[data-run]");
      if (button?.parentElement !== this.group) this.send(); // first, to keep the order
      if (!button) return;
      event.preventDefault();
      this.tap(button);
    });
    on("submit pagehide visibilitychange", () => this.send());
    on("outbox:changed", () => this.tidy());
  },

  tap(button) {
    [this.group, this.form] = [button.parentElement, button.form];
    this.sum += Number(button.dataset.run);
    this.group.querySelector(":scope > .run")?.remove();
    const badge = Object.assign(document.createElement("output"), { className: "run" });
    badge.toggleAttribute("data-local");
    badge.textContent = this.sum ? signed(this.sum) : "±0";
    this.group.append(badge);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.send(), RUN_MS);
  },

  send() {
    const { group, sum } = this;
    if (!group) return;
    [this.group, this.sum] = [null, 0];
    const button = group.querySelector(`[data-run="${Math.sign(sum)}"]`);
    if (!button) return this.tidy();
    const label = `${group.dataset.label} ${signed(sum)}`;
    outbox.take(this.form, button, { more: [["times", `${Math.abs(sum)}`]], label });
  },

  tidy() {
    if (queue.writes.length) return;
    document.querySelectorAll(".run").forEach((each) => each.parentElement === this.group || each.remove());
  },
};
