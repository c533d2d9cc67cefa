// Times a page from inside. Each figure ends at the start of the frame that shows the change.
"use strict";

const nextFrame = () => new Promise((done) => requestAnimationFrame(() => done(performance.now())));

const changed = (target, hasChanged) =>
  new Promise((done) => {
    const observer = new MutationObserver(() => {
      if (!hasChanged()) return;
      observer.disconnect();
      done(nextFrame());
    });
    observer.observe(target, { subtree: true, childList: true, attributes: true });
  });

window.stopwatch = {
  ready: new Promise((done) => addEventListener("load", () => done(nextFrame()))),
};

addEventListener(
  "click",
  ({ target, timeStamp }) => {
    const [button, result] = [target.closest("button"), document.querySelector(".result")];
    const fell = () => result.querySelector("[id^=fell-]")?.id;
    const before = fell();
    const since = (frame) => frame - timeStamp;
    stopwatch.acknowledged = changed(button, () => true).then(since);
    stopwatch.shown = changed(result, () => fell() !== before).then(since);
  },
  true,
);
