// A quick run of taps on − and + is one write: the button that won, with `times`.
// The two buttons have data-run="-1" and data-run="1", and their parent has a data-label.
"use strict";

const RUN_MS = 900;
const LATE_MS = 100;

// What tells one count from another, on any page.
function counted(group) {
  const less = group.querySelector("[data-run]");
  return `${location.pathname} ${less.getAttribute("form")} ${less.getAttribute("formaction")} ${less.value}`;
}

const run = {
  group: null,
  form: null, // kept, since a redraw may take the row away before the run ends
  sum: 0,
  last: 0, // when its latest tap was made
  timer: 0,
  mayShow: [], // the keys of waiting writes that the numbers may include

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
    on("outbox:changed", () => this.drawAll());
    on("htmx:afterSwap", () => this.redrawn());
    this.redrawn();
  },

  // A number that is redrawn may hold a write whose answer was lost. The tray still lists that.
  redrawn() {
    this.mayShow = queue.writes.filter(({ sent }) => sent).map(({ key }) => key);
    this.drawAll();
  },

  tap(button) {
    [this.group, this.form] = [button.parentElement, button.form];
    this.sum += Number(button.dataset.run);
    this.draw(this.group);
    this.wait(RUN_MS);
  },

  // Beside the number, all that is not saved yet: this run, and those that are waiting.
  draw(group) {
    group.querySelector(":scope > .run")?.remove();
    if (!group.querySelector("[data-run]")) return; // it is no longer theirs to change
    const runs = queue.writes.filter((write) => write.run?.of === counted(group) && !this.mayShow.includes(write.key));
    if (!runs.length && group !== this.group) return;
    const sum = runs.reduce((sum, write) => sum + write.run.sum, group === this.group ? this.sum : 0);
    const typedAt = group.querySelector("details form")?.getAttribute("hx-post");
    const isPart = queue.writes.some(({ from }) => from === typedAt); // a typed change waits too
    const shown = make("output", { className: "run", textContent: isPart ? "…" : sum ? signed(sum) : "±0" });
    shown.toggleAttribute("data-local");
    group.append(shown);
  },

  drawAll() {
    for (const { parentElement } of document.querySelectorAll(".run")) this.draw(parentElement);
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
    if (!button) return this.drawAll();
    const label = `${group.dataset.label} ${signed(sum)}`;
    const more = [["times", `${Math.abs(sum)}`]];
    outbox.take(this.form, button, { more, label, run: { of: counted(group), sum } });
  },
};
