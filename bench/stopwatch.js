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

// A die is acknowledged once it is drawn smaller or tilted, counted from the finger's landing.
addEventListener(
  "pointerdown",
  ({ target, timeStamp }) => {
    const shape = getComputedStyle(target.closest("button").querySelector(".shape"));
    const answered = async () => {
      const frame = await nextFrame();
      return shape.scale === "none" && shape.rotate === "none" ? answered() : frame;
    };
    stopwatch.acknowledged = answered().then((frame) => frame - timeStamp);
  },
  true,
);

addEventListener(
  "click",
  ({ timeStamp }) => {
    const result = document.querySelector(".result");
    const fell = () => result.querySelector("[id^=fell-]")?.id;
    const before = fell();
    stopwatch.shown = changed(result, () => fell() !== before).then((frame) => frame - timeStamp);
  },
  true,
);
