// One file, because a first visit has a budget of six requests. docs/architecture.md explains it.
"use strict";

const byId = (id) => document.getElementById(id);
const on = (type, listener) => addEventListener(type, listener, true);
const dialog = byId("dialog");
const DOUBLE_TAP_MS = 600;
const POLL_MS = 2500;
const TOKEN_MS = 30 * 60 * 1000; // half the life of a stream's token
const SILENT_STREAM_MS = 25000; // the server speaks every ten seconds
const NO_ANSWER = "There was no answer. Trying again is safe: it counts only once.";

// Resolves with the finished XMLHttpRequest. Its status is 0 if no answer came.
// Each kind of request has a source of its own, and no source is inside another.
function request(verb, url, source, options = {}) {
  return new Promise((resolve) => {
    source.addEventListener("htmx:afterRequest", (e) => resolve(e.detail.xhr), { once: true });
    htmx.ajax(verb, url, { source, target: source, swap: "none", ...options }).catch(() => {});
  });
}

const abort = (source) => htmx.trigger(source, "htmx:abort");

// ---- Redrawing in place. Elements are kept, and with them the focus and whatever was typed.

const isTyped = (field) =>
  !/hidden|checkbox|radio/.test(field.type) && field.value !== (field.defaultValue ?? field.value);
const kindOf = (node) => `${node.nodeName}#${node.getAttribute?.("id")}`;
const precedes = (a, b) => !b || a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING;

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
  const spare = [...old.childNodes];
  const pairs = [...fresh.childNodes].map((child) => {
    const at = spare.findIndex((node) => kindOf(node) === kindOf(child));
    return [at < 0 ? null : spare.splice(at, 1)[0], child];
  });
  spare.forEach((node) => node.remove());
  // Kept elements are moved only if their order changed, since moving one drops its focus.
  let next = null;
  for (const [kept, child] of pairs.reverse()) {
    const inOrder = kept?.nodeType === Node.ELEMENT_NODE && precedes(kept, next);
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
  drawn: Date.now(),
  fetching: false,
  again: false,
  outdated: false,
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
    // Claiming no revision brings the whole page, and with it a new token for the stream.
    const aged = Date.now() - this.drawn > TOKEN_MS;
    const headers = { "Skillbook-Revision": aged ? "" : (byId("page").dataset.revision ?? "") };
    const xhr = await request("GET", this.url, byId("connection"), { headers });
    this.fetching = this.outdated = false;
    const release = xhr.getResponseHeader("Skillbook-Release");
    const status = release ? xhr.status : 0; // without it, something else answered
    if (status === 200) this.drawn = Date.now();
    const upgraded = status > 0 && status < 400 && release !== document.body.dataset.release;
    const typing = [...document.querySelectorAll("input, textarea")].some(isTyped);
    const busy = typing || dialog.open || outbox.items.length;
    if ([403, 404].includes(status) || (upgraded && !busy)) return location.reload();
    if (this.again) return this.refresh();
    byId("connection").hidden = status > 0 && status < 400;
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

const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

const outbox = {
  items: JSON.parse(sessionStorage.outbox ?? "[]"),
  sending: false,
  leaving: null, // the request whose answer is taking us to another page
  timer: 0,

  add(form, button) {
    const data = new FormData(form);
    if (button?.name) data.append(button.name, button.value);
    ["csrfmiddlewaretoken", "key"].forEach((name) => data.delete(name));
    const url = button?.getAttribute("formaction") ?? form.getAttribute("action");
    const once = [...form.elements].filter((field) => "once" in field.dataset);
    const lasting = [...data].filter(([name]) => !once.some((field) => field.name === name));
    const same = JSON.stringify([url, lasting]);
    const fresh = once.some(isTyped);
    once.forEach((field) => (field.value = field.defaultValue));
    // Tapping again while the first tap is unanswered is a retry, not a second roll.
    if (fresh || !this.items.some((item) => item.same === same)) {
      const key = this.leaving?.same === same ? this.leaving.key : newKey();
      const name = button?.getAttribute("aria-label") ?? button?.textContent ?? "Save";
      const label = name.split(",")[0].trim();
      const item = { url, same, key, label, page: location.href, body: [...data] };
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
    if (!this.items.length) return;
    const more = this.items.length > 1 ? ` and ${this.items.length - 1} more` : "";
    byId("trouble").textContent = `“${this.items[0].label}”${more}: ${words}`;
    byId("outbox").hidden = false;
    document.body.classList.remove("sending"); // it dims the last result, and this may take long
  },

  async send() {
    const [item] = this.items;
    if (!item || this.sending) return;
    this.sending = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.complain("still waiting for an answer…"), 2000);
    const values = new FormData();
    [...item.body, ["key", item.key]].forEach(([name, value]) => values.append(name, value));
    const token = document.cookie.match(/skillbook_csrf=(\w+)/)?.[1] ?? "";
    const headers = { "X-CSRFToken": token, "HX-Current-URL": item.page };
    const xhr = await request("POST", item.url, byId("outbox"), { values, headers });
    this.sending = false;
    clearTimeout(this.timer);
    if (this.items[0] !== item) return this.send(); // given up meanwhile
    // A proxy or a Wi-Fi sign-in page may answer in Skillbook's place.
    if (!xhr.getResponseHeader("Skillbook-Release") || xhr.status >= 500 || xhr.status === 429) {
      const answer = new DOMParser().parseFromString(xhr.responseText, "text/html");
      this.complain(`not confirmed. ${answer.getElementById("advice")?.textContent ?? NO_ANSWER}`);
      if (xhr.status !== 500) this.timer = setTimeout(() => this.send(), 2 * POLL_MS);
      return;
    }
    this.items.shift();
    this.store();
    if (xhr.getResponseHeader("HX-Redirect")) this.leaving = item;
    else if (xhr.getResponseHeader("Skillbook-Saved")) saved(item.form);
    else refused(item.form);
    this.send();
  },

  retry() {
    abort(byId("outbox"));
    queueMicrotask(() => this.send()); // after the aborted attempt has wound up
  },

  giveUp() {
    this.items = [];
    this.store();
    abort(byId("outbox"));
    say("Stopped trying. The history shows whether it had arrived.");
  },
};

function putAway(form) {
  if (dialog.contains(form)) return dialog.close();
  if (form.getAttribute("id") !== "roll") form.reset();
  const details = form.closest("details[name]");
  details?.removeAttribute("open");
  details?.firstElementChild.focus();
}

function refused(form) {
  // What was typed in place is now in the dialog, beside its message.
  if (form?.closest("details[name]") && dialog.querySelector("[aria-invalid]")) putAway(form);
  (dialog.open ? dialog : document).querySelector("[aria-invalid]")?.focus();
}

// There is no form if the request was made on an earlier page.
function saved(form) {
  if (form) putAway(form);
  if (form && !live.url) return location.reload();
  live.outdated = live.fetching; // that answer could be older than this one
  live.pressed = 0;
  live.refresh();
}

function say(words) {
  const line = Object.assign(document.createElement("p"), { textContent: words });
  byId("messages").replaceChildren(line);
}

// ---- What people do.

let lastTap = { at: 0 };

// By the second tap a dialog may have opened or closed, so it is ignored whatever it lands on.
function isDoubleTap({ clientX: x, clientY: y, detail, target }) {
  const button = target.closest("button[type=submit], a[data-prompt]");
  const sameSpot = detail > 0 && Math.hypot(x - lastTap.x, y - lastTap.y) < 24;
  const soon = Date.now() - lastTap.at < DOUBLE_TAP_MS;
  if (soon && (sameSpot || button === lastTap.button)) return true;
  const acts = button?.matches("a") || button?.form?.getAttribute("method") === "post";
  if (acts) lastTap = { at: Date.now(), x, y, button };
  return false;
}

const clicks = {
  "a[data-prompt]": async (link, event) => {
    if (event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    const url = new URL(link.href);
    url.searchParams.set("next", location.pathname + location.search);
    const { status } = await request("GET", url.href, byId("messages"));
    if (!status || status >= 500) say("That did not open: Skillbook is out of touch. Try again.");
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
  "details[name] > summary": ({ parentElement }) =>
    setTimeout(() => parentElement.querySelector("input:not([type=hidden])")?.focus()),
  "[data-print]": () => print(),
  "#retry": () => outbox.retry(),
  "#give-up": () => outbox.giveUp(),
};

on("click", (event) => {
  if (isDoubleTap(event)) {
    event.preventDefault();
    return event.stopPropagation();
  }
  for (const [selector, act] of Object.entries(clicks)) {
    const element = event.target.closest(selector);
    if (element) act(element, event);
  }
});
on("submit", (event) => {
  const form = event.target;
  if (!form.elements.key || "plain" in form.dataset || !("table" in byId("page").dataset)) return;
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
  const unwanted = live.outdated || detail.xhr.status !== 200;
  if (detail.target.id === "connection" && unwanted) detail.shouldSwap = false;
  if (detail.xhr.status === 429) detail.shouldSwap = false; // the outbox says it, and tries again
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
on("pageshow", ({ persisted }) => {
  if (!persisted) return;
  Object.assign(outbox, { items: JSON.parse(sessionStorage.outbox), leaving: null });
  outbox.store();
  live.wake();
});
on("pagehide", () => live.stream?.close());

document.documentElement.classList.add("js");
outbox.store();
outbox.send();
live.listen();
setInterval(() => live.tick(), POLL_MS);
