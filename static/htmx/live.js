// Keeps a page current: `live` says when it is behind, and `morph` patches it.
"use strict";

const POLL_MS = 2500;
const TOKEN_MS = 30 * 60 * 1000; // half the life of a stream's token
const SILENT_STREAM_MS = 25000; // the server speaks every ten seconds
const PRESS_MS = 1000;

const isOtherRelease = (xhr) => releaseOf(xhr) !== document.body.dataset.release;

// Triggers "behind" when the stream says so, or by polling while it is silent.
const live = {
  stream: null,
  heard: 0,
  drawn: Date.now(),
  pressed: 0,
  fetching: false,
  again: false, // it fell behind once more while fetching
  wantsReload: false, // and has put it off, since somebody is busy here
  outdated: false, // the answer on its way could be older than what the page shows

  // The whole page, or what asks for its alerts.
  get part() {
    return document.querySelector("[hx-trigger=behind]");
  },

  get isOn() {
    return byId("page").hasAttribute("hx-get");
  },

  start() {
    htmx.defineExtension("live", {
      onEvent(name, { target, detail }) {
        if (target !== live.part) return;
        if (name === "htmx:configRequest") Object.assign(detail.headers, live.claim());
        if (name === "htmx:beforeSend") live.asked(detail.xhr);
        if (name !== "htmx:beforeSwap") return;
        // Its messages are sent only once, so they are shown even if the rest is out of date.
        if (live.outdated) detail.swapOverride = "none";
        return detail.xhr.status === 200 && live.takes(detail.xhr);
      },
    });
    on("outbox:saved", ({ detail }) => this.catchUp(detail.revision));
    on("pointerdown", () => (this.pressed = Date.now()));
    on("pointerup pointercancel", () => (this.pressed = 0));
    on("visibilitychange online", () => this.wake());
    on("pageshow", ({ persisted }) => persisted && this.wake());
    on("pagehide", () => this.stream?.close());
    on("offline", () => (byId("connection").hidden = !this.part));
    setInterval(() => this.tick(), POLL_MS);
    this.listen();
  },

  refresh() {
    if (!this.part || document.hidden || outbox.leaving) return;
    if (this.fetching) this.again = true;
    // Nothing moves while a finger is on its way down and up.
    else if (Date.now() - this.pressed < PRESS_MS) setTimeout(() => this.refresh(), 100);
    else htmx.trigger(this.part, "behind");
  },

  // A late answer may have been drawn over something newer, which must then be sent again.
  catchUp(savedAt) {
    const { dataset } = this.part ?? {};
    if (Number(savedAt) < Number(dataset?.revision)) dataset.revision = savedAt;
    this.outdated = this.fetching;
    this.pressed = 0;
    this.refresh();
  },

  // Claiming no revision brings the whole page, and with it a new token for the stream.
  claim() {
    const { revision = "", drawn = "" } = Date.now() - this.drawn > TOKEN_MS ? {} : this.part.dataset;
    return { "Skillbook-Revision": revision, "Skillbook-Drawn": drawn };
  },

  asked(xhr) {
    this.fetching = true;
    this.again = false;
    xhr.addEventListener("loadend", () => this.answered(xhr));
  },

  answered(xhr) {
    const wasShown = !this.outdated;
    this.fetching = this.outdated = false;
    const status = releaseOf(xhr) ? xhr.status : 0;
    const inTouch = status > 0 && status < 400;
    // An answer that is less than the whole says which revision it brings the page to.
    const revision = inTouch && xhr.getResponseHeader("Skillbook-Revision");
    if (revision && wasShown && this.part) this.part.dataset.revision = revision;
    if (!revision && wasShown && status === 200) this.drawn = Date.now();

    const upgraded = inTouch && isOtherRelease(xhr);
    const language = status === 200 && xhr.getResponseHeader("Content-Language");
    const reworded = language && language !== document.documentElement.lang; // in another tab
    const gone = [403, 404].includes(status) && !dialog.asking && !outbox.sending;
    if (inTouch) this.wantsReload = this.isOn && (upgraded || reworded);
    if ((this.isOn && gone) || (inTouch && this.wantsReload && !this.isBusy())) location.reload();
    else if (this.again) this.refresh();
    else byId("connection").hidden = inTouch;
  },

  // Another release's markup only tides over a page that cannot reload yet, and only if it keeps
  // the tray, which holds the outbox.
  takes(xhr) {
    if (!this.isOn || !isOtherRelease(xhr)) return true;
    return this.isBusy() && !answerOf(xhr).querySelector("#page:not(:has(#slips))");
  },

  isBusy() {
    const typing = [...document.querySelectorAll("input, textarea")].some(isTyped);
    return typing || byId("dialog").open || queue.writes.length > 0;
  },

  listen() {
    this.stream?.close();
    const url = this.part?.dataset.stream;
    if (!url || document.hidden) return; // a browser has only six connections to a host
    this.stream = new EventSource(url);
    this.stream.onmessage = ({ data }) => {
      this.heard = Date.now();
      if (data !== this.part?.dataset.revision) this.refresh(); // a restore can lower it
    };
    this.stream.onerror = ({ target }) => {
      target.close();
      this.heard = 0;
    };
  },

  tick() {
    const silent = Date.now() - this.heard > SILENT_STREAM_MS;
    if (silent && this.part) this.listen();
    const mayReload = this.wantsReload && !this.isBusy();
    if ((silent || mayReload || !byId("connection").hidden) && !this.fetching) this.refresh();
  },

  wake() {
    this.heard = 0;
    this.listen();
    this.refresh();
  },
};

// hx-swap="morph" redraws in place. Elements are kept, and with them the focus and what was typed.
const morph = {
  start() {
    htmx.defineExtension("morph", {
      isInlineSwap: (style) => style === "morph",
      // Each element of an answer, be it a page or some regions, is for the one that has its id.
      handleSwap(style, _target, answer) {
        if (style !== "morph") return false;
        for (const fresh of [...answer.children]) {
          const old = byId(fresh.id);
          if (!old) continue;
          morph.holdPlaces(old, fresh);
          morph.node(old, fresh);
          htmx.process(old);
        }
        return true;
      },
    });
  },

  // Nothing changes place under a thumb: the items of a data-holds list stay where they were first
  // drawn, and new ones go to the end of the last such list.
  holdPlaces(old, fresh) {
    const lists = [...old.querySelectorAll("[data-holds]")];
    const twins = lists.map(({ id }) => fresh.querySelector(`#${id}`));
    if (!twins.length || twins.includes(null)) return;
    const items = new Map(twins.flatMap((twin) => [...twin.children]).map((it) => [it.id, it]));
    twins.at(-1).append(...items.values());
    const held = (list) => [...list.children].map(({ id }) => items.get(id)).filter(Boolean);
    lists.forEach((list, at) => twins[at].prepend(...held(list)));
  },

  node(old, fresh) {
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    } else if (!old.isEqualNode(fresh) && !this.isHeld(old)) {
      this.attributes(old, fresh);
      this.children(old, fresh);
    }
  },

  // A half-filled form must go on saying which values its owner saw.
  isHeld({ type, form }) {
    if (type !== "hidden" || !live.isOn || !form || form.dataset.each) return false;
    return [...form.elements].some(isTyped) || Boolean(kept.get(drafts.of(form)));
  },

  attributes(old, fresh) {
    for (const { name } of [...old.attributes]) {
      const stays = name === "open" || (name === "tabindex" && old === document.activeElement);
      if (!stays && !fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
  },

  children(old, fresh) {
    // What a script put there is not the server's to take away.
    const spare = [...old.childNodes].filter((node) => !node.dataset || !("local" in node.dataset));
    const pairs = [...fresh.childNodes].map((child) => {
      const kind = this.kindOf(child);
      const at = spare.findIndex((node) => this.kindOf(node) === kind);
      return [at < 0 ? null : spare.splice(at, 1)[0], child];
    });
    spare.forEach((node) => node.remove());

    // Kept elements are moved only if their order changed, since moving one drops its focus.
    let next = null;
    for (const [kept, child] of pairs.reverse()) {
      const inOrder = kept?.nodeType === Node.ELEMENT_NODE && this.precedes(kept, next);
      if (!inOrder) old.insertBefore(kept ?? child, next);
      if (kept) this.node(kept, child);
      next = kept ?? child;
    }
  },

  // htmx goes on listening to an element that loses its hx-get, so none may turn into a plain one.
  // And a field keeps what was typed, so none may turn into another.
  kindOf(node) {
    if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
    const [id, name] = [node.getAttribute("id"), node.getAttribute("name")];
    return `${node.nodeName}#${id} ${name} ${node.matches("[hx-get], [hx-post]")}`;
  },

  precedes: (a, b) => !b || a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING,
};
