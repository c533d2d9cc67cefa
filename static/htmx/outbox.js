// Every hx-post waits here, with its one-time key, until Skillbook has answered it.
//
// It tells the rest of the page by events on #outbox:
//   outbox:changed                the waiting writes, or their trouble, are different
//   outbox:taken                  a form was submitted
//   outbox:saved, outbox:refused  one was answered; `form` is missing if it is not on this page
"use strict";

const SLOW_MS = 2000;
const RETRY_MS = 5000;
const TURN_MS = 15000; // longer than an attempt and the pause after it
const OLD_MS = 60 * 60 * 1000;

const announce = (what, detail) => htmx.trigger(byId("outbox"), `outbox:${what}`, detail);

// This account's writes that have no answer yet. Each is plain data under a name of its own,
// so that it outlives the tab and no other tab overwrites it.
const queue = {
  tab: null,

  get account() {
    return byId("outbox").dataset.account;
  },

  get writes() {
    const names = kept.names().filter((name) => name.startsWith(`write ${this.account} `));
    const writes = names.map((name) => kept.get(name)).filter(Boolean);
    return writes.sort((a, b) => a.order - b.order || a.made - b.made);
  },

  has(write) {
    return this.writes.some(({ key }) => key === write.key);
  },

  nameOf(write) {
    return `write ${this.account} ${write.cancels ?? write.key}`;
  },

  put(write) {
    kept.set(this.nameOf(write), write);
    announce("changed");
  },

  remove(write) {
    kept.remove(this.nameOf(write));
    if (!this.writes.length) this.endTurn();
    announce("changed");
  },

  get diesWithPage() {
    return this.writes.some((write) => kept.unsaved.has(this.nameOf(write)));
  },

  // One tab sends at a time, so that a question is asked in only one.
  takeTurn(insist) {
    const turn = kept.get("turn");
    const free = !document.hidden && !(Math.abs(Date.now() - turn?.at) < TURN_MS);
    const mine = insist || free || turn?.tab === this.tab;
    if (mine) kept.set("turn", { tab: this.tab, at: Date.now() });
    return mine;
  },

  endTurn() {
    if (kept.get("turn")?.tab === this.tab) kept.remove("turn");
  },
};

const whoseSheet = () => document.querySelector("#who h1")?.textContent;

// On another character's sheet, a write would seem to be theirs.
function named({ label, whose }) {
  const isAnothers = whose && whoseSheet() && whose !== whoseSheet();
  return { label: isAnothers ? sentence("label", { where: whose, what: label }) : label };
}

const isOld = (write) => !write.cancels && Date.now() - (write.meant ?? write.made) > OLD_MS;

// Sends the waiting writes, one at a time and in order.
const outbox = {
  sending: null,
  answer: null, // to the write that is being sent
  trouble: null, // why the oldest write is held up: its key, the name of a sentence, any advice
  leaving: false, // an answer is taking us to another page
  unread: [], // the writes that were refused since their owner last did anything here
  timer: 0,

  // The write whose refusal is being drawn.
  get refused() {
    return this.sending && !this.answer?.isSaved ? this.answer?.write : undefined;
  },

  start() {
    queue.tab = newKey();
    htmx.defineExtension("outbox", {
      onEvent(name, { target, detail }) {
        if (name === "htmx:beforeOnLoad" && target === byId("outbox")) {
          return outbox.arrived(outbox.sending, detail.xhr);
        }
        if (name !== "htmx:configRequest" || !target.hasAttribute("hx-post")) return;
        outbox.take(target, detail.triggeringEvent.submitter);
        return false;
      },
    });
    on("online dialog:closed", () => this.send());
    on("visibilitychange", () => (document.hidden ? this.send() : this.takeOver()));
    on("storage", ({ key, newValue }) => {
      if (key === "answer" && newValue) this.answeredElsewhere(JSON.parse(newValue));
      else if (key !== "turn") this.takeOver();
    });
    on("pageshow", ({ persisted }) => persisted && this.takeOver());
    on("click input submit cancel", () => (this.unread = []));
    on("pagehide", () => this.handOver());
    on("beforeunload", (event) => queue.diesWithPage && event.preventDefault());
    this.takeOver();
  },

  resume() {
    this.leaving = false;
    announce("changed");
    this.send();
  },

  // A refusal or a question would go with this page, so the next one says what was not done.
  handOver() {
    const others = this.unread.splice(0).filter(({ order }) => order !== dialog.asking?.order);
    const isOpen = dialog.asking && !dialog.isAnswered && !dialog.asking.cancels;
    const writes = isOpen ? [...others, dialog.asking] : others;
    if (writes.length) kept.set(`unread ${queue.account}`, writes.map(({ label, whose }) => ({ label, whose })));
    queue.endTurn();
  },

  takeOver() {
    const unread = !document.hidden && kept.get(`unread ${queue.account}`);
    if (unread) {
      kept.remove(`unread ${queue.account}`);
      unread.forEach((write) => say("not-done", named(write)));
    }
    this.resume();
  },

  // Another tab sent a write that is shown here. Its form must not stand ready to send it again.
  answeredElsewhere(answer) {
    const form = waiting.formOf(answer.write);
    const isShown = dialog.element.contains(form) && waiting.wasSeenIn(form, answer.write);
    if (answer.write.tab !== queue.tab && !isShown) return;
    if (answer.isSaved) announce("saved", { ...answer, form });
    else if (dialog.element.contains(form)) dialog.putAway(form);
  },

  take(form, button, { more = [], ...about } = {}) {
    const last = queue.writes.at(-1)?.order ?? 0;
    const asked = waiting.writeOf(form, button);
    const write = {
      ...asked,
      body: [...more, ...asked.body],
      ...about,
      key: newKey(),
      made: Date.now(),
      tab: queue.tab,
      // The answer to a question keeps the place of the write that raised it.
      order: (asked.inDialog && dialog.asking?.order) || Math.max(Date.now(), last + 1),
      page: location.href,
      whose: whoseSheet(),
      cancelUrl: byId("outbox").dataset.cancel,
    };
    if (waiting.forbids(form, write.subject)) return;
    queue.takeTurn(true);
    queue.put(write);
    announce("taken", { write, form });
    this.send();
  },

  // One that has been sent may have arrived, so its cancel takes its place in the queue.
  cancel(write) {
    const { key, label, order, made, from, page, inDialog } = write;
    const cancel = { key: newKey(), cancels: key, url: write.cancelUrl, body: [["write", key]] };
    if (write.sent) queue.put({ ...cancel, label, order, made, from, page, inDialog, original: write });
    else queue.remove(write);
    if (queue.writes.length) this.retry();
  },

  confirm(write) {
    queue.put({ ...write, meant: Date.now() });
    this.retry();
  },

  retry() {
    queue.takeTurn(true);
    if (this.sending) htmx.trigger(byId("outbox"), "htmx:abort");
    queueMicrotask(() => this.send()); // after the aborted attempt has wound up
  },

  async send() {
    const [write] = queue.writes;
    if (!write || this.sending || this.leaving) return;
    if (dialog.asking && write.order > dialog.asking.order) return;
    if (isOld(write)) return this.complain(write, "old");
    if (!queue.takeTurn()) return this.later(RETRY_MS, () => this.send());

    this.sending = write;
    this.answer = null;
    if (!write.sent) queue.put({ ...write, sent: true });
    if (this.trouble?.key !== write.key) this.later(SLOW_MS, () => this.complain(write, "slow"));
    const xhr = await this.post(write);
    this.sending = null;
    clearTimeout(this.timer);

    if (this.answer) announce(this.answer.isSaved ? "saved" : "refused", this.answer);
    if (!queue.has(write)) this.send();
    else if (isAnswer(xhr)) this.complain(write, "refused");
    else this.unconfirmed(write, xhr);
  },

  // Resolves with the finished XMLHttpRequest. Its status is 0 if no answer came.
  // The form may be long gone, so #outbox asks, and every part of the answer finds its own place.
  post({ url, body, earlier = [], key, page }) {
    const values = new FormData();
    [...body, ["key", key]].forEach(([name, value]) => values.append(name, value));
    earlier.forEach((each) => values.append("earlier", new URLSearchParams(each)));
    const headers = {
      "X-CSRFToken": document.cookie.match(/skillbook_csrf=(\w+)/)?.[1] ?? "",
      "HX-Current-URL": page,
      "Skillbook-Account": queue.account,
    };
    const source = byId("outbox");
    return new Promise((resolve) => {
      source.addEventListener("htmx:afterRequest", (e) => resolve(e.detail.xhr), { once: true });
      htmx.ajax("POST", url, { source, swap: "none", values, headers }).catch(() => {});
    });
  },

  // Whether htmx may show the answer. A refusal changed nothing, so if it would cover
  // what its owner is doing now, the write stays, and is sent again when there is room.
  arrived(write, xhr) {
    if (!isAnswer(xhr) || !queue.has(write)) return false;
    if (!wasSaved(xhr) && this.isOvertaken(write)) {
      queue.remove(write);
      return false;
    }
    if (!wasSaved(xhr) && !this.hasRoom(write, answerOf(xhr))) return false;
    const next = xhr.getResponseHeader("HX-Redirect");
    const revision = xhr.getResponseHeader("Skillbook-Saved");
    this.answer = { write, next, revision, form: waiting.formOf(write), isSaved: wasSaved(xhr) };
    if (!wasSaved(xhr) && !write.cancels) this.unread.push(write);
    kept.set("answer", { ...this.answer, form: null }); // only for the other tabs to hear of
    kept.remove("answer");
    queue.remove(write);
    return !next;
  },

  // A later Save of the same form meets the same refusal if it still holds, and is the one to mend.
  isOvertaken({ key, isWhole }) {
    const carries = ({ earlier = [] }) => earlier.some((body) => valueIn(body, "key") === key);
    return isWhole && queue.writes.some(carries);
  },

  hasRoom(write, answer) {
    if (answer.getElementById("page")) return isOnPage(write);
    const open = [...dialog.element.querySelectorAll("form[hx-post]")];
    return !open.length || [write, ...queue.writes].some((each) => open.includes(waiting.formOf(each)));
  },

  // With no address, it draws this page again.
  leave(next) {
    this.leaving = true;
    setTimeout(() => this.resume(), TURN_MS); // the next page may never come
    if (next) location.assign(next);
    else location.reload();
  },

  unconfirmed(write, xhr) {
    const advice = releaseOf(xhr) && answerOf(xhr).getElementById("advice")?.textContent;
    this.complain(write, "unconfirmed", advice);
    if (xhr.status !== 500) this.later(RETRY_MS, () => this.send());
  },

  later(ms, act) {
    clearTimeout(this.timer);
    this.timer = setTimeout(act, ms);
  },

  complain({ key }, name, advice) {
    this.trouble = { key, name, advice };
    announce("changed");
  },
};

const isAnswer = (xhr) => releaseOf(xhr) && xhr.status < 500 && ![409, 429].includes(xhr.status);
const wasSaved = (xhr) => Boolean(xhr.getResponseHeader("Skillbook-Saved"));
const answerOf = (xhr) => new DOMParser().parseFromString(xhr.responseText, "text/html");
const isOnPage = (write) => new URL(write.page).pathname === location.pathname;
