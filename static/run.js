// A quick run of taps on − and + is one write: the button that won, with `times`.
// The two buttons have data-run="-1" and data-run="1", and their parent has a data-label.
"use strict";

const RUN_MS = 900;
const LATE_MS = 100;

const run = {
  group: null,
  form: null, // kept, since a redraw may take the row away before the run ends
  sum: 0,
  last: 0, // when its latest tap was made
  timer: 0,

  start() {
    on("click", (event) => {
      const button = event.target.closest("[data-run]");
      const goesOn = button?.parentElement === this.group && event.timeStamp - this.last < RUN_MS;
      if (!goesOn) this.send(); // first, to keep the order
      if (!button) return;
      event.preventDefault();
      this.last = event.timeStamp;
      this.tap(button);
    });
    on("submit pagehide visibilitychange", () => this.send());
    on("outbox:changed", () => this.tidy());
  },

  tap(button) {
    [this.group, this.form] = [button.parentElement, button.form];
    this.sum += Number(button.dataset.run);
    this.group.querySelector(":scope > .run")?.remove();
    const sum = make("output", { className: "run" });
    sum.toggleAttribute("data-local");
    sum.textContent = this.sum ? signed(this.sum) : "±0";
    this.group.append(sum);
    this.wait(RUN_MS);
  },

  // A timer that is late means a busy phone, which may not have got to the next tap yet.
  wait(ms) {
    const due = performance.now() + ms;
    const end = () => (performance.now() - due > LATE_MS ? this.wait(LATE_MS) : this.send());
    clearTimeout(this.timer);
    this.timer = setTimeout(end, ms);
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
