// One file, because a first visit has a budget of six requests. docs/architecture.md explains it.
"use strict";

const byId = (id) => document.getElementById(id);
const dialog = byId("dialog");
const DOUBLE_TAP_MS = 600;
const POLL_MS = 2500;
const SILENT_STREAM_MS = 25000; // the server speaks every ten seconds

// Resolves with the finished XMLHttpRequest. Its status is 0 if no answer came.
function request(verb, url, source, options = {}) {
  return new Promise((resolve) => {
    source.addEventListener("htmx:afterRequest", (e) => resolve(e.detail.xhr), { once: true });
    htmx.ajax(verb, url, { source, target: source, swap: "none", ...options }).catch(() => {});
  });
}

// ---- Redrawing in place. Elements are kept, and with them the focus and whatever was typed.

const isTyped = (field) => field.type !== "hidden" && field.value !== (field.defaultValue ?? field.value) && !/checkbox|radio/.test(field.type);

function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.isEqualNode(fresh)) return;
  // A half-filled form must go on saying which values its owner saw.
  if (old.type === "hidden" && live.url && [...(old.form?.elements ?? [])].some(isTyped)) return;
  for (const { name } of [...old.attributes]) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const idOf = (node) => node.getAttribute?.("id") ?? null;
  const spare = [...old.childNodes];
  const pairs = [...fresh.childNodes].map((child) => {
    const at = spare.findIndex((node) => node.nodeName === child.nodeName && idOf(node) === idOf(child));
    return [at < 0 ? null : spare.splice(at, 1)[0], child];
  });
  spare.forEach((node) => node.remove());
  // Kept elements are moved only if their order changed, since moving one drops its focus.
  let next = null;
  for (const [kept, child] of pairs.reverse()) {
    const inOrder = kept?.nodeType === Node.ELEMENT_NODE && (!next || kept.compareDocumentPosition(next) & Node.DOCUMENT_POSITION_FOLLOWING);
    if (!inOrder) old.insertBefore(kept ?? child, next);
    if (kept) morph(kept, child);
    next = kept ?? child;
  }
}

htmx.defineExtension("skillbook", {
  isInlineSwap: (style) => style === "morph",
  handleSwap(style, target, fragment) {
    if (style === "morph") morph(target, fragment.firstElementChild);
    return style === "morph";
  },
});

// ---- Keeping up: the stream says when this page is behind, and polling covers for the stream.

const live = {
  stream: null,
  heard: 0,
  fetching: false,
  again: false,
  pressed: 0,
  get url() {
    return byId("page").dataset.live;
  },

  async refresh() {
    if (!this.url || document.hidden) return;
    if (this.fetching) return void (this.again = true);
    // Nothing moves while a finger is on its way down and up.
    if (Date.now() - this.pressed < 1000) return void setTimeout(() => this.refresh(), 100);
    [this.fetching, this.again] = [true, false];
    const headers = { "Skillbook-Revision": byId("page").dataset.revision ?? "" };
    const xhr = await request("GET", this.url, byId("connection"), { headers });
    this.fetching = false;
    const release = xhr.getResponseHeader("Skillbook-Release") ?? document.body.dataset.release;
    const busy = dialog.open || outbox.items.length || [...document.querySelectorAll("input, textarea")].some(isTyped);
    if ([403, 404].includes(xhr.status) || (release !== document.body.dataset.release && !busy)) {
      return location.reload();
    }
    if (this.again) return this.refresh();
    byId("connection").hidden = xhr.status > 0 && xhr.status < 400;
  },

  listen() {
    this.stream?.close();
    const url = byId("page").dataset.stream;
    if (!url || document.hidden) return; // a browser has only six connections to a host
    this.stream = new EventSource(url);
    this.stream.onmessage = ({ data }) => {
      this.heard = Date.now();
      if (data !== byId("page").dataset.revision) this.refresh(); // a restore can lower it
    };
    this.stream.onerror = ({ target }) => {
      target.close();
      this.heard = 0;
    };
  },

  tick() {
    const silent = Date.now() - this.heard > SILENT_STREAM_MS;
    if (silent && this.url) this.listen();
    if ((silent || !byId("connection").hidden) && !this.fetching) this.refresh();
  },

  wake() {
    this.heard = 0;
    this.listen();
    this.refresh();
    outbox.send();
  },
};

// ---- Writing. A request waits here, with its one-time key, until the server has answered it.

const outbox = {
  items: JSON.parse(sessionStorage.outbox ?? "[]"),
  sending: false,
  timer: 0,

  add(form, button) {
    const data = new FormData(form);
    if (button?.name) data.append(button.name, button.value);
    ["csrfmiddlewaretoken", "key"].forEach((name) => data.delete(name));
    const url = form.getAttribute("action");
    const once = [...form.elements].filter((field) => "once" in field.dataset);
    const same = JSON.stringify([url, [...data].filter(([name]) => !once.some((f) => f.name === name))]);
    const fresh = once.some(isTyped);
    once.forEach((field) => (field.value = field.defaultValue));
    // Tapping again while the first tap is unanswered is a retry, not a second roll.
    if (fresh || !this.items.some((item) => item.same === same)) {
      data.set("key", crypto.getRandomValues(new Uint32Array(4)).join("-"));
      const label = (button?.getAttribute("aria-label") ?? button?.textContent ?? "Save").split(",")[0].trim();
      const item = { url, same, label, page: location.href, body: [...data] };
      this.items.push(Object.defineProperty(item, "form", { value: form }));
      this.store();
    }
    this.send();
  },

  store() {
    sessionStorage.outbox = JSON.stringify(this.items);
    document.body.classList.toggle("sending", this.items.length > 0);
    if (!this.items.length) byId("outbox").hidden = true;
  },

  complain(words) {
    const more = this.items.length > 1 ? ` and ${this.items.length - 1} more` : "";
    byId("trouble").textContent = `“${this.items[0].label}”${more}: ${words}`;
    byId("outbox").hidden = false;
  },

  async send() {
    const [item] = this.items;
    if (!item || this.sending) return;
    this.sending = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.items.length && this.complain("still waiting for an answer…"), 2000);
    const values = new FormData();
    item.body.forEach(([name, value]) => values.append(name, value));
    const token = document.cookie.match(/skillbook_csrf=(\w+)/)?.[1] ?? "";
    const headers = { "X-CSRFToken": token, "HX-Current-URL": item.page };
    const xhr = await request("POST", item.url, byId("outbox"), { values, headers });
    this.sending = false;
    clearTimeout(this.timer);
    if (this.items[0] !== item) return this.send(); // given up meanwhile
    if (!xhr.status || xhr.status >= 500 || [408, 429].includes(xhr.status)) {
      const advice = new DOMParser().parseFromString(xhr.responseText, "text/html").getElementById("advice");
      this.complain(`not confirmed. ${advice?.textContent ?? "There was no answer. Trying again is safe: it counts only once."}`);
      if (xhr.status !== 500) this.timer = setTimeout(() => this.send(), 2 * POLL_MS);
      return;
    }
    this.items.shift();
    this.store();
    if (xhr.getResponseHeader("Skillbook-Saved")) saved(item.form, xhr);
    else document.querySelector("[aria-invalid]")?.focus();
    this.send();
  },

  giveUp() {
    this.items = [];
    this.store();
    say("Stopped trying. The history shows whether it had arrived.");
  },
};

function saved(form, xhr) {
  if (xhr.getResponseHeader("HX-Redirect")) return;
  if (dialog.contains(form)) dialog.close();
  else if (form && form.getAttribute("id") !== "roll") form.reset();
  const details = form?.closest("details[name]");
  if (details) {
    details.open = false;
    details.firstElementChild.focus();
  }
  if (!live.url) return location.reload();
  htmx.trigger(byId("connection"), "htmx:abort"); // that answer could be older than this one
  live.pressed = 0;
  live.refresh();
}

function say(words) {
  byId("messages").replaceChildren(Object.assign(document.createElement("p"), { textContent: words }));
}

// ---- What people do.

let lastTap = { at: 0 };

function isDoubleTap(event, button) {
  const { clientX: x, clientY: y } = event;
  const sameSpot = event.detail > 0 && Math.hypot(x - lastTap.x, y - lastTap.y) < 24;
  if (Date.now() - lastTap.at < DOUBLE_TAP_MS && (sameSpot || button === lastTap.button)) return true;
  lastTap = { at: Date.now(), x, y, button };
  return false;
}

const clicks = {
  "button[type=submit]": (button, event) => {
    if (button.form?.getAttribute("method") === "post" && isDoubleTap(event, button)) event.preventDefault();
  },
  "a[data-prompt]": async (link, event) => {
    if (event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    const url = new URL(link.href);
    url.searchParams.set("next", location.pathname + location.search);
    const { status } = await request("GET", url.href, byId("status"));
    if (!status || status >= 500) say("That did not open: Skillbook is out of touch. Tap it again.");
  },
  "dialog [data-close]": (link, event) => {
    event.preventDefault();
    dialog.close();
  },
  "[data-step]": (button) => {
    const input = button.parentElement.querySelector("input");
    input.value = Math.min(Math.max(+input.value + +button.dataset.step, input.min), input.max);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  },
  "[data-copy]": (button) => {
    byId(button.dataset.copy).select(); // navigator.clipboard does not exist over plain HTTP
    say(document.execCommand("copy") ? "Copied." : "It is selected: copy it from there.");
  },
  "details[name] > summary": (summary) => setTimeout(() => summary.parentElement.querySelector("input:not([type=hidden])")?.focus()),
  "#retry": () => outbox.send(),
  "#give-up": () => outbox.giveUp(),
};

const on = (type, listener) => addEventListener(type, listener, true);

on("click", (event) => {
  for (const [selector, act] of Object.entries(clicks)) {
    const element = event.target.closest(selector);
    if (element) act(element, event);
  }
});
on("submit", (event) => {
  const form = event.target;
  if (!form.elements.key || "plain" in form.dataset || !byId("page").matches("[data-table]")) return;
  event.preventDefault();
  outbox.add(form, event.submitter);
});
on("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("[data-no-enter]")) event.preventDefault();
});
on("input", () => (lastTap = { at: 0 }));
on("pointerdown", () => (live.pressed = Date.now()));
["pointerup", "pointercancel"].forEach((type) => on(type, () => (live.pressed = 0)));
on("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id === "connection" && detail.xhr.status !== 200) detail.shouldSwap = false;
});
on("htmx:oobAfterSwap", ({ detail }) => {
  if (detail.target.id !== "prompt") return;
  dialog.append(byId("status")); // everything outside an open dialog is inert
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("[autofocus], [aria-invalid], textarea, .primary")?.focus();
});
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  document.body.append(byId("status"));
  byId("prompt").replaceChildren();
});
on("visibilitychange", () => live.wake());
on("online", () => live.wake());
on("offline", () => (byId("connection").hidden = !live.url));
on("pageshow", (event) => event.persisted && live.wake());
on("pagehide", () => live.stream?.close());

document.documentElement.classList.add("js");
outbox.store();
outbox.send();
live.listen();
setInterval(() => live.tick(), POLL_MS);
