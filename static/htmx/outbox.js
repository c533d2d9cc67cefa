// Every hx-post waits here, with its one-time key, until Skillbook has answered it.
//
// It tells the rest of the page by events on #outbox:
//   outbox:changed                the waiting writes, or their trouble, are different
//   outbox:saved, outbox:refused  one was answered; `form` is missing if it was on an earlier page
"use strict";

const SLOW_MS = 2000;
const RETRY_MS = 5000;

const announce = (what, detail) => htmx.trigger(byId("outbox"), `outbox:${what}`, detail);

// The writes that have no answer yet, oldest first. They are plain data, and outlive the page.
const waiting = {
  writes: [],

  load() {
    this.keep(JSON.parse(sessionStorage.outbox ?? "[]"));
  },

  add(write) {
    this.keep([...this.writes, write]);
  },

  remove(write) {
    this.keep(this.writes.filter(({ key }) => key !== write.key));
  },

  keep(writes) {
    this.writes = writes;
    sessionStorage.outbox = JSON.stringify(writes);
    announce("changed");
  },
};

// What pressing a form's button asks for. Two writes with the same `same` ask for the same thing.
function writeOf(form, button) {
  const data = new FormData(form);
  if (button?.name) data.append(button.name, button.value);
  ["csrfmiddlewaretoken", "key"].forEach((name) => data.delete(name));
  const lasting = [...data].filter(([name]) => !onceOnly(form).some((each) => each.name === name));
  const url = button?.getAttribute("formaction") ?? form.getAttribute("hx-post");
  const name = button?.getAttribute("aria-label") ?? button?.textContent ?? sentence("save");
  return {
    key: crypto.getRandomValues(new Uint32Array(4)).join("-"),
    url,
    body: [...data],
    page: location.href,
    label: name.split(",")[0].trim(),
    same: JSON.stringify([url, lasting]),
  };
}

// Fields that go with one write and are then cleared, such as a roll's modifier.
const onceOnly = (form) => [...form.elements].filter((field) => "once" in field.dataset);

// Sends the waiting writes, one at a time and in order.
const outbox = {
  forms: new WeakMap(), // where each write was made, if on this page
  sending: false,
  trouble: null, // why the oldest write is held up: the name of a sentence, and any advice
  leaving: null, // the write whose answer is taking us to another page
  timer: 0,

  start() {
    htmx.defineExtension("outbox", {
      onEvent(name, { target, detail }) {
        if (name !== "htmx:configRequest" || !target.hasAttribute("hx-post")) return;
        outbox.take(target, detail.triggeringEvent.submitter);
        return false;
      },
    });
    on("outbox:changed", () => this.draw());
    on("visibilitychange online", () => this.send());
    on("pageshow", ({ persisted }) => persisted && this.resume());
    onClick("#retry", () => this.retry());
    onClick("#give-up", () => this.giveUp());
    this.resume();
  },

  resume() {
    this.leaving = this.trouble = null;
    waiting.load();
    this.send();
  },

  take(form, button) {
    const write = writeOf(form, button);
    // Tapping again while the first tap is unanswered is a retry, not a second roll.
    const repeats = (other) => other?.same === write.same;
    const isRetry = !onceOnly(form).some(isTyped) && waiting.writes.some(repeats);
    onceOnly(form).forEach((field) => (field.value = field.defaultValue));
    if (repeats(this.leaving)) write.key = this.leaving.key;
    if (!isRetry) {
      this.forms.set(write, form);
      waiting.add(write);
    }
    this.send();
  },

  async send() {
    const [write] = waiting.writes;
    if (!write || this.sending) return;
    this.sending = true;
    this.later(SLOW_MS, () => this.complain("slow"));
    const xhr = await this.post(write);
    this.sending = false;
    clearTimeout(this.timer);

    if (waiting.writes[0] !== write) this.send(); // given up meanwhile
    else if (!releaseOf(xhr) || xhr.status >= 500 || xhr.status === 429) this.unconfirmed(xhr);
    else this.answered(write, xhr);
  },

  // Resolves with the finished XMLHttpRequest. Its status is 0 if no answer came.
  // The form may be long gone, so #outbox asks, and every part of the answer finds its own place.
  post({ url, body, key, page }) {
    const values = new FormData();
    [...body, ["key", key]].forEach(([name, value]) => values.append(name, value));
    const token = document.cookie.match(/skillbook_csrf=(\w+)/)?.[1] ?? "";
    const headers = { "X-CSRFToken": token, "HX-Current-URL": page };
    const source = byId("outbox");
    return new Promise((resolve) => {
      source.addEventListener("htmx:afterRequest", (e) => resolve(e.detail.xhr), { once: true });
      htmx.ajax("POST", url, { source, swap: "none", values, headers }).catch(() => {});
    });
  },

  answered(write, xhr) {
    this.trouble = null;
    waiting.remove(write);
    const detail = { write, form: this.forms.get(write) };
    if (xhr.getResponseHeader("HX-Redirect")) this.leaving = write;
    else announce(xhr.getResponseHeader("Skillbook-Saved") ? "saved" : "refused", detail);
    this.send();
  },

  unconfirmed(xhr) {
    const answer = new DOMParser().parseFromString(xhr.responseText, "text/html");
    const advice = answer.getElementById("advice")?.textContent ?? sentence("no-answer");
    this.complain("unconfirmed", advice);
    if (xhr.status !== 500) this.later(RETRY_MS, () => this.send());
  },

  later(ms, act) {
    clearTimeout(this.timer);
    this.timer = setTimeout(act, ms);
  },

  complain(name, advice) {
    this.trouble = { name, advice };
    announce("changed");
  },

  retry() {
    htmx.trigger(byId("outbox"), "htmx:abort");
    queueMicrotask(() => this.send()); // after the aborted attempt has wound up
  },

  giveUp() {
    this.trouble = null;
    waiting.keep([]);
    htmx.trigger(byId("outbox"), "htmx:abort");
    say("gave-up");
  },

  draw() {
    const [write, ...more] = waiting.writes;
    const trouble = write && this.trouble;
    // "sending" dims the last result, and trouble may take too long for that.
    document.body.classList.toggle("sending", Boolean(write) && !trouble);
    byId("outbox").hidden = !trouble;
    if (!trouble) return;
    const name = more.length ? `${trouble.name}-several` : trouble.name;
    const values = { label: write.label, count: more.length, advice: trouble.advice };
    byId("trouble").textContent = sentence(name, values);
  },
};
