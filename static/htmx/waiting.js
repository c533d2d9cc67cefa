// Shows each waiting write in words, where it was made, and locks what must not be sent twice.
//
// A form is locked until it is answered, unless it says otherwise:
//   data-amends (on a field)  it changes something that exists, so a second save builds on the first.
//                             If it says "whole", the second also carries all that the first did
//   data-each="skill other"   it is locked only for the subject that one of those names, and not at
//                             all if no button does: what is typed a second time is meant twice
// data-label words its writes, with fields in braces, and data-waits-in is where they are shown.
"use strict";

const NOTICED_MS = 500; // a write that is answered sooner is never shown
const MOST_EARLIER = 10;

const amends = (form) => Boolean(form.querySelector("[data-amends]"));
const amendsWhole = (form) => Boolean(form.querySelector("[data-amends=whole]"));
const valueIn = (body, wanted) => body.find(([name]) => name === wanted)?.[1].trim() ?? "";
const bodyOf = (form) =>
  [...new FormData(form)].filter(([name]) => !["csrfmiddlewaretoken", "key"].includes(name));

// What a form says by each name, with a choice in the words that it is offered in.
function inWords(form, body) {
  const said = Object.fromEntries([...[...form.elements].map(({ name }) => [name, ""]), ...body]);
  for (const chosen of form.querySelectorAll("option:checked, [type=radio]:checked")) {
    said[(chosen.closest("select") ?? chosen).name] = (chosen.labels?.[0] ?? chosen).textContent;
  }
  return said;
}

const waiting = {
  saved: [], // this page's answered writes, each with the `form` that then stood for it
  shown: new Set(),

  start() {
    // Back may bring a form that has been sent. Any other visit brings a new one.
    if (arrival?.type !== "back_forward") history.replaceState(null, "");
    queue.writes.forEach((write) => this.remember(write));

    on("outbox:changed htmx:afterSettle dialog:opened dialog:closed", () => this.draw());
    on("click keyup hashchange resize", () => queue.writes.length && setTimeout(() => this.draw()));
    on("outbox:taken", ({ detail: { write, form } }) => {
      unsay("cancelled"); // or it might seem to be about this one
      unsay("not-done", write);
      this.remember(write);
      drafts.hush(form);
      if (form.closest("details[name]")) dialog.putAway(form);
      forms.clearOnce(form, write);
      this.draw();
      setTimeout(() => this.draw(), NOTICED_MS + 20);
    });
    on("outbox:saved", ({ detail }) => this.finish(detail));
    on("outbox:refused", ({ detail: { write } }) => {
      if (write.original) drafts.saved(write.original); // it was too late to cancel
      this.forget(write);
    });
    onClick("[data-act]", (button) => {
      const write = queue.writes.find(({ key }) => key === button.closest("li").dataset.key);
      if (!write) return;
      if (button.dataset.act === "cancel") this.cancel(write);
      else outbox[button.dataset.act](write);
    });
  },

  // What pressing a form's button asks for.
  writeOf(form, button) {
    const pressed = button?.name ? [[button.name, button.value]] : [];
    const fields = bodyOf(form);
    const from = form.getAttribute("hx-post");
    // What is pressed wins over what is typed, and an empty button sends the last of the fields.
    const names = form.dataset.each?.split(" ") ?? [];
    const meant = names.includes(button?.name) ? [button.name, names.at(-1)] : names;
    const used = meant.find((name) => valueIn([...fields, ...pressed], name));
    const unused = names.filter((name) => name !== used);
    const body = [...fields.map(([n, value]) => [n, unused.includes(n) ? "" : value]), ...pressed];
    const subject = used && valueIn(body, used);
    // A whole form is opened again with what waits in it. Any other builds only on its own drawing.
    const isWhole = amendsWhole(form);
    const buildsOn = (other) =>
      other.from === from && amends(form) && (isWhole || valueIn(other.body, "seen") === valueIn(body, "seen"));
    const answered = this.saved.filter((each) => each.form === form);
    const earlier = [...answered, ...queue.writes].filter((each) => buildsOn(each) && this.wasSeenIn(form, each));
    const inDialog = dialog.element.contains(form);
    return {
      url: button?.getAttribute("formaction") ?? from,
      from,
      body,
      earlier: earlier.slice(-MOST_EARLIER).map((each) => [...each.body, ["key", each.key]]),
      isWhole: isWhole && !pressed.length,
      draft: names.length ? null : drafts.of(form),
      unused,
      subject: subject ?? (inDialog ? dialog.asking?.subject : undefined),
      inDialog,
      label: this.describe(form, button, body, subject && (button?.dataset.label ?? subject)),
    };
  },

  // A form opens with the draft of a waiting write, but not of one that another tab makes later.
  wasSeenIn(form, { tab, made }) {
    return tab === queue.tab || made < drafts.forms.get(form)?.drawnAt;
  },

  describe(form, button, body, subject) {
    const modifier = valueIn(body, "modifier");
    const number = readNumber(modifier);
    if (subject && number === 0) return subject;
    if (subject) return sentence("modified", { subject, modifier: signed(number) ?? modifier });
    const pattern = (!form.dataset.each && button?.dataset.label) || form.dataset.label;
    if (pattern) {
      // A button's sign may have been typed too.
      return oneLine(fill(pattern, inWords(form, body))).replace(/- *[-−–—]|\+ *\+/, (signs) => signs[0]);
    }

    const heading =
      form.querySelector(":scope.card > h2") ?? form.closest("dialog, main")?.querySelector("h1");
    const typed = [...form.elements].find((field) => isTyped(field) && field.value.trim())?.value;
    const pressed = button?.getAttribute("aria-label") ?? button?.textContent;
    const said = pressed && !Number.isNaN(readNumber(typed ?? "?")) ? `${pressed} (${typed})` : typed;
    const what = oneLine((button?.name ? pressed : said) ?? pressed ?? sentence("save"));
    const title = oneLine(heading?.textContent ?? document.title);
    const where = dialog.asking?.label ?? title.replace(/^¿|\s*\?$/g, "");
    if (title.endsWith("?") && !dialog.asking && !button?.name && !typed) return where;
    return sentence("label", { where, what: what.length > 50 ? `…${what.slice(-50)}` : what });
  },

  formOf(write) {
    const selector = `form[hx-post="${CSS.escape(write.from)}"]`;
    const isOurs = dialog.asking ? write.order === dialog.asking.order : write.inDialog;
    return (
      (isOurs && dialog.element.querySelector(selector)) || byId("page").querySelector(selector)
    );
  },

  forbids(form, subject, writes = queue.writes) {
    const subjects = form.dataset.each?.split(" ");
    const namesSubject = ({ type, name }) => type === "submit" && subjects.includes(name);
    if (amends(form) || (subjects && ![...form.elements].some(namesSubject))) return false;
    const isSame = (write) =>
      !form.dataset.each || write.subject?.toLowerCase() === subject?.toLowerCase();
    const holds = (write) => !write.cancels && this.formOf(write) === form && isSame(write);
    return [...writes, ...this.spent(writes)].some(holds);
  },

  // Where its form is on screen, the text stays there to be mended.
  cancel(write) {
    const isShared = queue.writes.some(({ key, draft }) => key !== write.key && draft === write.draft);
    if (!this.formOf(write) && !isShared) drafts.withdrawn(write);
    this.forget(write);
    outbox.cancel(write);
    if (!write.sent) say("cancelled", write);
  },

  // A page that makes something keeps what it sent in the browser's history, for Back to find.
  remember(write) {
    const form = !live.isOn && !write.cancels && !write.inDialog && this.formOf(write);
    if (form && !amends(form) && isOnPage(write)) history.replaceState(write, "");
  },

  forget({ key }) {
    if (history.state?.key === key) history.replaceState(null, "");
    this.draw();
  },

  spent(writes) {
    const form = history.state?.key && this.formOf(history.state);
    const isOver = form && !amends(form) && !writes.some(({ key }) => key === history.state.key);
    return isOver ? [{ ...history.state, spent: true }] : [];
  },

  // Its answer leads on only if its owner is still at the form, and has added nothing since.
  finish({ write, form, next }) {
    if (write.cancels) return say("cancelled", write);
    this.saved.push({ ...write, form });
    drafts.saved(write);
    if (history.state?.key === write.key) history.replaceState({ ...write, next }, "");
    const isHere = form && (dialog.element.contains(form) || (!write.inDialog && isOnPage(write)));
    const differs = ([name, values]) => !isSameText(values, valuesIn(write.body, name));
    const goesOn = isHere && amends(form) && Object.entries(drafts.read(form)).some(differs);
    const follows = queue.writes.some((other) => other.from === write.from);
    const staysInUse = form && (amends(form) || form.dataset.each || history.state?.key);
    const showsItself = live.isOn && isOnPage(write) && !next && !goesOn;

    if (isHere && !goesOn && (write.inDialog || !staysInUse)) dialog.putAway(form);
    if (isHere && (next || !live.isOn) && !goesOn && !follows) outbox.leave(next);
    else if (this.shown.has(write.key) && !showsItself) say("saved", write);
    this.draw();
  },

  draw() {
    const writes = queue.writes;
    const trouble = writes[0] && outbox.trouble?.key === writes[0].key ? outbox.trouble : null;
    // "sending" dims the last result, and trouble may take too long for that.
    document.body.classList.toggle("sending", writes.length > 0 && !trouble);
    this.lock(writes);

    const isNoticed = (write) => trouble || write.spent || Date.now() - write.made >= NOTICED_MS;
    const places = new Map(
      [...document.querySelectorAll("ul.waits")].map((ul) => [ul.parentElement, []]),
    );
    for (const write of [...writes, ...(outbox.leaving ? [] : this.spent(writes))].filter(
      isNoticed,
    )) {
      // One that needs its owner joins the latest that it holds up, since they are looking there.
      const asks = trouble?.advice || ["old", "refused"].includes(trouble?.name);
      const place = this.placeOf(asks && write === writes[0] ? writes.at(-1) : write);
      places.set(place, [...(places.get(place) ?? []), this.line(write, writes[0], trouble)]);
      this.shown.add(write.key);
    }
    places.forEach((lines, place) => this.list(place, lines));
  },

  // At its form or, if that is not in view, in the tray.
  placeOf(write) {
    const form = this.formOf(write);
    const place = form && (byId(form.dataset.waitsIn) ?? form.querySelector(".finish") ?? form);
    const isOpen = place && !place.closest("details:not([open])");
    return isOpen && [place, ...place.children].some(isShown) ? place : byId("outbox");
  },

  lock(writes) {
    document.querySelectorAll("[data-locked]").forEach((control) => forms.lock(control, false));
    for (const form of new Set(
      [...writes, ...this.spent(writes)].map((write) => this.formOf(write)),
    )) {
      for (const control of form?.elements ?? []) {
        const names = form.dataset.each?.split(" ");
        const mayLock = names
          ? control.type === "submit" && names.includes(control.name)
          : !control.dataset.act;
        if (mayLock && this.forbids(form, control.value, writes)) forms.lock(control, true);
      }
    }
  },

  line(write, first, trouble) {
    const held = write === first ? trouble?.name : trouble?.name === "old" && "behind";
    const state = write.spent ? "spent" : isOld(write) ? "old" : held;
    const line = byId("lines").content.firstElementChild.cloneNode(true);
    line.dataset.key = write.key;
    const stage = write.spent ? "sent" : write.cancels ? "cancelling" : "waiting";
    line.querySelector("b").textContent = sentence(stage, named(write));
    // The shut tray has room for only the start of this.
    const advice = [
      write === first && queue.diesWithPage && sentence("keep-open"),
      state === "unconfirmed" && trouble.advice ? trouble.advice : state && sentence(state),
    ];
    line.querySelector("small").textContent = advice.filter(Boolean).join(" ");
    const offers = {
      retry: ["slow", "unconfirmed"].includes(state),
      confirm: state === "old",
      cancel: !write.spent && !write.cancels,
      show: state === "refused" && !isOnPage(write) && write.page,
      open: write.spent && write.next,
      afresh: write.spent && location.pathname + location.search,
    };
    for (const offer of line.querySelectorAll("[data-act], [data-link]")) {
      if (!offers[offer.dataset.act ?? offer.dataset.link]) offer.remove();
      else if (offer.dataset.link) offer.href = offers[offer.dataset.link];
    }
    return line;
  },

  // Patched in place, so that Cancel stays under the finger and nothing is announced twice.
  list(place, lines) {
    const old = place.querySelector(":scope > ul.waits");
    if (!lines.length) return old?.remove();
    const fresh = make("ul", { className: "waits", ariaLive: "polite" });
    fresh.toggleAttribute("data-local");
    fresh.append(...lines);
    if (old) morph.node(old, fresh);
    else place.prepend(fresh);
  },
};

const oneLine = (text) => text.replace(/\s+/g, " ").trim();
const signed = (number) =>
  Number.isNaN(number) ? null : `${number < 0 ? "−" : "+"}${Math.abs(number)}`;
