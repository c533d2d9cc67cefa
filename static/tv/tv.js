// Keeps a TV current. It never loads a page, since nobody is there to leave the browser's error
// page, and it keeps to syntax that a TV's old browser knows.
"use strict";

const TICK_MS = 3000;
const REDRAW_MS = 60000; // brings a new token for the stream, and the end of a game session
const SILENT_STREAM_MS = 25000; // the server speaks every ten seconds
const PATIENCE_MS = 8000;
const MOMENT_MS = 12000;

const byId = (id) => document.getElementById(id);
const all = (within, selector) => Array.from(within.querySelectorAll(selector));

// A browser has only six connections to a host, so its TVs hold one stream between them. The one
// that has it passes on what it hears. A TV that hears nothing of its own table polls.
const otherTvs = new BroadcastChannel("tv");
const RANK = Math.random(); // of two that have a stream, the lower gives it up

// A stream's address begins with its campaign, and ends with a signature.
const campaignOf = (stream) => String(stream).split(":")[0];

const tv = {
  stream: null,
  heard: 0,
  outranked: 0, // when another TV last said that it has the stream
  asked: Date.now(),
  fetching: false,
  again: false, // it fell behind once more while fetching

  start() {
    stage.notice();
    this.listen();
    setInterval(() => this.tick(), TICK_MS);
    otherTvs.onmessage = ({ data }) => this.overhear(data);
    document.addEventListener("visibilitychange", () => (document.hidden ? this.hangUp() : this.listen()));
  },

  tick() {
    const silent = byId("tv").dataset.stream && Date.now() - this.heard > SILENT_STREAM_MS;
    const due = Date.now() - this.asked > REDRAW_MS || !byId("out-of-touch").hidden;
    if (silent) this.listen();
    if ((silent || due) && !this.fetching) this.refresh();
  },

  listen() {
    const { stream } = byId("tv").dataset;
    this.close();
    if (!stream || document.hidden || Date.now() - this.outranked < SILENT_STREAM_MS) return;
    this.stream = new EventSource(stream);
    this.stream.onmessage = ({ data }) => {
      otherTvs.postMessage({ rank: RANK, campaign: campaignOf(stream), revision: data });
      this.hear(data);
    };
    this.stream.onerror = () => this.hangUp();
  },

  hear(revision) {
    this.heard = Date.now();
    if (revision !== byId("tv").dataset.revision) this.refresh();
  },

  close() {
    if (!this.stream) return;
    this.stream.close();
    this.stream = null;
    this.heard = 0;
  },

  hangUp() {
    if (this.stream) otherTvs.postMessage({ hungUp: true });
    this.close();
  },

  overhear({ hungUp, rank, campaign, revision }) {
    if (hungUp) {
      if (!this.stream) this.heard = this.outranked = 0;
    } else if (!this.stream || rank > RANK) {
      this.outranked = Date.now();
      this.close();
      if (campaign === campaignOf(byId("tv").dataset.stream)) this.hear(revision);
    }
  },

  refresh() {
    this.again = this.fetching;
    if (this.fetching) return;
    this.fetching = true;
    this.asked = Date.now();
    const request = new XMLHttpRequest();
    request.open("GET", location.pathname);
    request.responseType = "document";
    request.timeout = PATIENCE_MS;
    request.onloadend = () => this.answered(request.response);
    request.send();
  },

  // An error page, whether Skillbook's or a proxy's, leaves the picture as it was.
  answered(page) {
    this.fetching = false;
    const fresh = page && page.getElementById("tv");
    byId("out-of-touch").hidden = Boolean(fresh);
    if (!fresh) return;
    document.title = page.title;
    document.documentElement.lang = page.documentElement.lang;
    byId("out-of-touch").textContent = page.getElementById("out-of-touch").textContent;
    this.restyle(page);
    this.redraw(byId("tv"), fresh);
    stage.notice();
    if (!fresh.dataset.stream) this.hangUp(); // the link is off
    if (this.again) this.refresh();
  },

  // A part that has not changed is kept, so that its dice do not fall again.
  redraw(old, fresh) {
    for (const { name } of Array.from(old.attributes)) old.removeAttribute(name);
    for (const { name, value } of Array.from(fresh.attributes)) old.setAttribute(name, value);
    const [had, parts] = [Array.from(old.children), Array.from(fresh.children)];
    const isBroken = (image) => image.complete && !image.naturalWidth;
    parts.forEach((part, n) => {
      if (!had[n]) old.append(part);
      else if (had[n].outerHTML !== part.outerHTML || all(had[n], "img").some(isBroken)) {
        had[n].replaceWith(part);
      }
    });
    had.slice(parts.length).forEach((part) => part.remove());
  },

  // After an upgrade, the old stylesheets go only once all of the new have come.
  restyle(page) {
    const sheets = (within) => all(within, "link[rel=stylesheet]");
    const [old, fresh] = [sheets(document), sheets(page)];
    if (fresh.every((sheet) => old.some((each) => each.isEqualNode(sheet)))) return;
    const loading = fresh.map(
      (sheet) => new Promise((onload, onerror) => Object.assign(sheet, { onload, onerror })),
    );
    const remove = (unwanted) => () => unwanted.forEach((sheet) => sheet.remove());
    Promise.all(loading).then(remove(old), remove(fresh));
    document.head.append(...fresh);
  },
};

// Shows each new rating once, in turn. Those from before the TV was opened are not news.
const stage = {
  newest: null, // by the server's clock, since a restore uses numbers again
  waiting: [], // the first is being shown
  timer: 0,

  notice() {
    const moments = all(document, "#moments > template");
    const at = (moment) => Date.parse(moment.dataset.at);
    const fresh = this.newest === null ? [] : moments.filter((each) => at(each) > this.newest);
    if (byId("moments")) this.newest = Math.max(this.newest, ...moments.map(at));
    const showing = this.waiting[0];
    this.waiting = this.waiting.concat(fresh.map(({ id }) => id)).filter(byId); // unless undone
    if (this.waiting[0] !== showing) this.show();
  },

  show() {
    clearTimeout(this.timer);
    byId("stage").textContent = "";
    if (!this.waiting.length) return;
    byId("stage").append(byId(this.waiting[0]).content.cloneNode(true));
    this.timer = setTimeout(() => {
      this.waiting.shift();
      this.show();
    }, this.waiting.length > 1 ? MOMENT_MS / 3 : MOMENT_MS);
  },
};

tv.start();
