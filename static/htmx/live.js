// Triggers "behind" on a live page: when the stream says so, or by polling while it is silent.
"use strict";

const POLL_MS = 2500;
const TOKEN_MS = 30 * 60 * 1000; // half the life of a stream's token
const SILENT_STREAM_MS = 25000; // the server speaks every ten seconds
const PRESS_MS = 1000;

const live = {
  stream: null,
  heard: 0,
  drawn: Date.now(),
  pressed: 0,
  fetching: false,
  again: false, // it fell behind once more while fetching
  outdated: false, // the answer on its way could be older than what the page shows

  get isOn() {
    return byId("page").hasAttribute("hx-get");
  },

  start() {
    htmx.defineExtension("live", {
      onEvent(name, { target, detail }) {
        if (target !== byId("page")) return;
        if (name === "htmx:configRequest") detail.headers["Skillbook-Revision"] = live.claim();
        if (name === "htmx:beforeSend") live.asked(detail.xhr);
        if (name === "htmx:beforeSwap") return !live.outdated && detail.xhr.status === 200;
      },
    });
    on("outbox:saved", () => this.catchUp());
    on("pointerdown", () => (this.pressed = Date.now()));
    on("pointerup pointercancel", () => (this.pressed = 0));
    on("visibilitychange online", () => this.wake());
    on("pageshow", ({ persisted }) => persisted && this.wake());
    on("pagehide", () => this.stream?.close());
    on("offline", () => (byId("connection").hidden = !this.isOn));
    setInterval(() => this.tick(), POLL_MS);
    this.listen();
  },

  refresh() {
    if (!this.isOn || document.hidden) return;
    if (this.fetching) this.again = true;
    // Nothing moves while a finger is on its way down and up.
    else if (Date.now() - this.pressed < PRESS_MS) setTimeout(() => this.refresh(), 100);
    else htmx.trigger(byId("page"), "behind");
  },

  catchUp() {
    this.outdated = this.fetching;
    this.pressed = 0;
    this.refresh();
  },

  // Claiming no revision brings the whole page, and with it a new token for the stream.
  claim() {
    return Date.now() - this.drawn > TOKEN_MS ? "" : (byId("page").dataset.revision ?? "");
  },

  asked(xhr) {
    this.fetching = true;
    this.again = false;
    xhr.addEventListener("loadend", () => this.answered(xhr));
  },

  answered(xhr) {
    this.fetching = this.outdated = false;
    const status = releaseOf(xhr) ? xhr.status : 0;
    const inTouch = status > 0 && status < 400;
    if (status === 200) this.drawn = Date.now();
    if (status === 204) byId("page").dataset.revision = xhr.getResponseHeader("Skillbook-Revision");

    const upgraded = inTouch && releaseOf(xhr) !== document.body.dataset.release;
    if ([403, 404].includes(status) || (upgraded && !this.isBusy())) location.reload();
    else if (this.again) this.refresh();
    else byId("connection").hidden = inTouch;
  },

  isBusy() {
    const typing = [...document.querySelectorAll("input, textarea")].some(isTyped);
    return typing || byId("dialog").open || waiting.writes.length > 0;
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
    if (silent && this.isOn) this.listen();
    if ((silent || !byId("connection").hidden) && !this.fetching) this.refresh();
  },

  wake() {
    this.heard = 0;
    this.listen();
    this.refresh();
  },
};
