// What the scripts share, and their start. docs/architecture.md explains them.
"use strict";

const DOUBLE_TAP_MS = 600;
const PRESSED_MS = 200;

const byId = (id) => document.getElementById(id);

const isTyped = (field) =>
  !/hidden|checkbox|radio/.test(field.type) && field.value !== (field.defaultValue ?? field.value);

// Null if a proxy or a Wi-Fi sign-in page answered in Skillbook's place.
const releaseOf = (xhr) => xhr.getResponseHeader("Skillbook-Release");

function on(types, listener) {
  types.split(" ").forEach((type) => addEventListener(type, listener, true));
}

function onClick(selector, act) {
  on("click", (event) => {
    const element = event.target.closest(selector);
    if (element) act(element, event);
  });
}

const [arrival] = performance.getEntriesByType("navigation");

const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// localStorage or, where that is full or blocked, this page's memory.
const kept = {
  unsaved: new Map(),

  attempt(use) {
    try {
      return use(localStorage) ?? true;
    } catch {
      return null;
    }
  },

  names() {
    return [...new Set([...(this.attempt(Object.keys) ?? []), ...this.unsaved.keys()])];
  },

  get(name) {
    const text = this.unsaved.get(name) ?? this.attempt((store) => store.getItem(name) ?? "null");
    return JSON.parse(text);
  },

  set(name, value) {
    const text = JSON.stringify(value);
    if (this.attempt((store) => store.setItem(name, text))) this.unsaved.delete(name);
    else this.unsaved.set(name, text);
  },

  remove(name) {
    this.unsaved.delete(name);
    this.attempt((store) => store.removeItem(name));
  },
};

const fill = (text, values) => text.replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);

// The sentences are in sentences.html, where they are translated.
function sentence(name, values = {}) {
  return fill(byId("sentences").content.querySelector(`[data-name="${name}"]`).textContent, values);
}

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

const badge = (textContent) => make("b", { className: "count", textContent });

function say(name, values) {
  byId("messages").append(make("p", { className: `slip said-${name}`, textContent: sentence(name, values) }));
}

// With no values, whatever it was said about.
function unsay(name, values) {
  for (const slip of document.querySelectorAll(`.said-${name}`)) {
    if (!values || slip.textContent === sentence(name, values)) slip.remove();
  }
}

// By the second tap a dialog may have opened or closed, so it is ignored whatever it lands on.
// What counts is when a tap was made: a slow phone may get to it much later.
function ignoreDoubleTaps() {
  let last = {};
  on("input", () => drafts.isFilling || (last = {}));
  on("click", (event) => {
    const { clientX: x, clientY: y, detail, target, timeStamp: at } = event;
    const button = target.closest("button[type=submit]:not([data-run]), a[hx-get], [data-act]");
    const sameSpot = detail > 0 && Math.hypot(x - last.x, y - last.y) < 24;
    if (at - last.at < DOUBLE_TAP_MS && (sameSpot || button === last.button)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (button?.matches("a, [data-act]") || button?.form?.getAttribute("method") === "post") {
      last = { at, x, y, button };
    }
  });
  on("keydown", (event) => {
    const isHeld = event.repeat && event.key === "Enter";
    if (isHeld && !event.target.matches("textarea")) event.preventDefault();
  });
}

// A die gives under the finger. A phone applies :active late or never, and a click comes later still.
function showPresses() {
  let presses = [];
  on("pointerdown", ({ target }) => {
    const faces = target.closest("button")?.querySelectorAll(".shape, .chip") ?? [];
    presses = [...faces].map((face) => face.animate({ scale: [0.88, 0.88] }, PRESSED_MS));
  });
  on("pointercancel", () => presses.forEach((press) => press.cancel())); // a scroll began
}

// If a script was lost on the way this line throws, and the page works as it does without any.
const parts = [forms, run, morph, dialog, pops, tray, keyboard, live, drafts, waiting, outbox, moments];
const starts = parts.map((part) => part.start.bind(part));
document.body.removeAttribute("hx-disable");
document.documentElement.classList.add("js");

// By now htmx has read its settings and the page.
document.addEventListener("DOMContentLoaded", () => {
  ignoreDoubleTaps(); // first, so that nothing else hears them
  showPresses();
  onClick("#messages button", (button) => button.parentElement.remove());
  on("animationend", ({ target, animationName }) => animationName === "leave" && target.remove());
  // Only "Add to Home Screen" needs the manifest, so a first visit does not wait for it.
  const manifest = document.querySelector("link[rel=manifest]");
  on("pointerdown", () => (manifest.href ||= manifest.dataset.href));
  on("htmx:beforeSwap", (event) => releaseOf(event.detail.xhr) || event.preventDefault());
  starts.forEach((start) => start());
});
