// What the scripts share, the small controls, and the start. docs/architecture.md explains them.
"use strict";

const DOUBLE_TAP_MS = 600;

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

// The sentences are in document.html, where they are translated.
function sentence(name, values = {}) {
  const { textContent } = byId("sentences").content.querySelector(`[data-name="${name}"]`);
  return textContent.replace(/\{(\w+)\}/g, (_, placeholder) => values[placeholder]);
}

function say(name) {
  const line = Object.assign(document.createElement("p"), { textContent: sentence(name) });
  byId("messages").replaceChildren(line);
}

// By the second tap a dialog may have opened or closed, so it is ignored whatever it lands on.
function ignoreDoubleTaps() {
  let last = { at: 0 };
  on("input", () => (last = { at: 0 }));
  on("click", (event) => {
    const { clientX: x, clientY: y, detail, target } = event;
    const button = target.closest("button[type=submit], a[hx-get]");
    const sameSpot = detail > 0 && Math.hypot(x - last.x, y - last.y) < 24;
    if (Date.now() - last.at < DOUBLE_TAP_MS && (sameSpot || button === last.button)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (button?.matches("a") || button?.form?.getAttribute("method") === "post") {
      last = { at: Date.now(), x, y, button };
    }
  });
}

function startControls() {
  onClick("[data-step]", (button) => {
    const input = button.parentElement.querySelector("input");
    const { min, max } = input.dataset;
    input.value = Math.min(Math.max((+input.value || 0) + +button.dataset.step, min), max);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
  onClick("[data-copy]", (button) => {
    byId(button.dataset.copy).select(); // navigator.clipboard does not exist over plain HTTP
    say(document.execCommand("copy") ? "copied" : "selected");
  });
  onClick("[data-print]", () => print());
  on("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("[data-no-enter]")) event.preventDefault();
  });
}

// If a script was lost on the way this line throws, and the page works as it does without any.
const starts = [morph, dialog, live, outbox].map((extension) => extension.start.bind(extension));
document.body.removeAttribute("hx-disable");
document.documentElement.classList.add("js");

// By now htmx has read its settings and the page.
document.addEventListener("DOMContentLoaded", () => {
  ignoreDoubleTaps(); // first, so that nothing else hears them
  startControls();
  on("htmx:beforeSwap", (event) => releaseOf(event.detail.xhr) || event.preventDefault());
  starts.forEach((start) => start());
});
