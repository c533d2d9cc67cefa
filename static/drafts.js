// Keeps what is typed into a form until it is saved or given up, and puts it back whenever that
// form is drawn again. A new form needs nothing for this. Its Cancel says data-discard, and
// data-once keeps a field or a whole form out.
//
// A draft holds each changed field by name: its `values`, what they were typed `over`, and when.
// Where one address shows different things, as a spreadsheet's preview does, data-of says which.
"use strict";

const LONGEST_DRAFT = 100000; // more could leave the outbox no room
const NOT_TYPED = "[type=hidden], [type=file], [type=submit], [type=button], :disabled";
const SECRET = "[type=password], [type=url], [inputmode=url]";
// Who gets a gift is dropped with its amount, since no amount means all of it.
const FOR_ONE_GO = "[name=modifier], [name=edge], [name=needs], [name=amount], [name=to], [name=faces], #typed-dice";

const isTick = (field) => /checkbox|radio/.test(field.type);
const tidied = (values) => JSON.stringify(values.map((each) => each.replace(/\r/g, "").trim()));
const isSameText = (a, b) => tidied(a) === tidied(b);
const valuesIn = (body, name) => body.filter(([each]) => each === name).map(([, value]) => value);
// After a restore or a move, the same address may be another character's, or another entry's.
const isAnother = (was, now) => was?.epoch && now.epoch && was.epoch !== now.epoch;
const hashOf = (text) => [...text].reduce((sum, c) => (Math.imul(sum, 131) + c.codePointAt(0)) | 0, 0);

const drafts = {
  forms: new WeakMap(), // for each: its draft's name, how it was `drawn`, and what it said `last`
  met: new WeakSet(), // the fields that have been offered their draft
  isFilling: false,

  start() {
    // These bubble, so that other scripts have made their changes by then.
    for (const type of ["input", "change"]) addEventListener(type, (e) => this.note(e.target.form));
    on("htmx:afterSettle dialog:opened", () => this.look());
    onClick("[data-discard]", (control) => this.discard(control.closest("form")));
    onClick("[data-aside]", (button) => this.answerOffer(button));
    addEventListener("submit", (event) => event.defaultPrevented || this.sending(event.target));
    onClick("a[href]", () => this.sweep(false));
    on("pageshow", ({ persisted }) => {
      if (!persisted) return;
      this.sweep(false);
      this.met = new WeakSet(); // the draft may have grown since Back's page was left
      this.look();
    });
    this.sweep(arrival?.redirectCount > 0 && document.referrer !== "");
    this.look();
  },

  fieldsOf(form) {
    const subjects = form.dataset.each?.split(" ");
    return [...form.elements].filter(
      (field) =>
        field.name &&
        !field.matches([NOT_TYPED, SECRET, FOR_ONE_GO, REMEMBERED].join()) &&
        (subjects ? subjects.includes(field.name) : !field.closest("[data-once]")),
    );
  },

  read(form) {
    const said = {};
    for (const field of this.fieldsOf(form)) {
      said[field.name] ??= [];
      if (!isTick(field) || field.checked) said[field.name].push(field.value);
    }
    return said;
  },

  // The query tells one line of gear from another. An address may hold a secret, so it is hashed.
  nameOf(form, action) {
    const isInDialog = dialog.element.contains(form);
    if (isInDialog && outbox.refused?.from === form.getAttribute("hx-post")) return outbox.refused.draft;
    const { pathname, searchParams: query } = new URL((isInDialog && dialog.address) || location);
    query.delete("next");
    query.delete("mark"); // it changes whenever the line is counted
    const isByQuery = pathname === action && !amendsWhole(form); // whose query only places the cursor
    return `draft ${queue.account} ${hashOf(isByQuery ? `${action}${query}` : action)}`;
  },

  of(form) {
    return this.forms.get(form)?.name;
  },

  // While any waits, the form must open as it was left, or its next Save would take the last one back.
  waitingIn(form) {
    return queue.writes.filter(({ draft }) => amendsWhole(form) && draft === this.of(form));
  },

  get(name) {
    const draft = name && kept.get(name);
    return draft && !(draft.until < Date.now()) ? draft : { fields: {} };
  },

  set(name, draft) {
    if (Object.keys(draft.fields).length) kept.set(name, draft);
    else kept.remove(name);
  },

  look() {
    if (this.isFilling) return;
    for (const form of document.querySelectorAll("form[method=post]")) {
      const action = form.getAttribute("action");
      const isNew = this.forms.get(form)?.action !== action;
      if (isNew) {
        const [name, seen] = [this.nameOf(form, action), form.elements.seen?.value];
        const title = oneLine(form.closest("dialog")?.querySelector("h1")?.textContent ?? document.title);
        const about = { epoch: form.elements.epoch?.value, title };
        this.forms.set(form, { action, name, seen, about, drawn: this.read(form), drawnAt: Date.now() });
        if (!outbox.refused && !form.dataset.each) this.setAside(form);
      }
      form.autocomplete = "off"; // or the browser puts back text of its own, over who knows what
      this.restore(form, isNew);
      this.forms.get(form).last = this.read(form);
    }
  },

  // A draft that may be another's is only offered.
  setAside(form) {
    const { name, about } = this.forms.get(form);
    if (isAnother(this.get(name).about, about)) {
      const fields = { ...this.get(`${name} aside`).fields, ...this.get(name).fields };
      kept.set(`${name} aside`, { ...this.get(name), fields });
      kept.remove(name);
    }
    const aside = this.get(`${name} aside`);
    if (!this.fieldsOf(form).some((field) => field.name in aside.fields)) return;
    const offer = byId("draft-aside").content.firstElementChild.cloneNode(true);
    offer.firstElementChild.textContent = fill(offer.firstElementChild.textContent, aside.about);
    form.prepend(offer);
  },

  answerOffer({ form, dataset, parentElement: offer }) {
    const { name, about } = this.forms.get(form);
    const fields = { ...this.get(name).fields, ...this.get(`${name} aside`).fields };
    kept.remove(`${name} aside`);
    offer.remove();
    if (dataset.aside !== "use") return;
    this.set(name, { fields, about });
    this.hush(form);
    this.fieldsOf(form).forEach((field) => this.met.delete(field));
    this.restore(form, true);
    this.forms.get(form).last = this.read(form);
  },

  note(form) {
    const known = this.forms.get(form);
    if (!known?.name || this.isFilling) return;
    const [{ fields }, said] = [this.get(known.name), this.read(form)];
    for (const [name, values] of Object.entries(said)) {
      const last = known.last[name] ?? values;
      if (`${values}` === `${last}`) continue;
      const over = fields[name]?.over ?? last;
      const isTakingBack = this.waitingIn(form).some(({ body }) => !isSameText(valuesIn(body, name), values));
      if ((isSameText(values, over) && !isTakingBack) || `${values}`.length > LONGEST_DRAFT) delete fields[name];
      else fields[name] = { values, over, at: Date.now(), of: form.dataset.of };
    }
    known.last = said;
    // A call or a reward that was dropped must not be waiting at the next game.
    const isAtTable = live.isOn || form.closest("dialog");
    const isPassing = isAtTable && !amends(form) && !form.querySelector("textarea");
    this.set(known.name, { fields, about: known.about, until: isPassing ? Date.now() + OLD_MS : undefined });
  },

  restore(form, isNew) {
    const { name: draft } = this.forms.get(form);
    const [{ fields }, said, wanted] = [this.get(draft), this.read(form), {}];
    const fresh = this.fieldsOf(form).filter((field) => !this.met.has(field));
    fresh.forEach((field) => this.met.add(field));
    for (const field of fresh) {
      const [typed, drawn] = [fields[field.name], said[field.name]];
      if (!typed || typed.of !== form.dataset.of || isSameText(typed.values, drawn)) continue;
      // A refusal draws what was sent, but it may also bring fields that were not there to send.
      const wasSent = isTick(field) || valuesIn(outbox.refused?.body ?? [], field.name).length;
      if (wasSent && typed.at <= outbox.refused?.made) continue;
      // When a choice brings other fields, words go along but their choices are their own.
      if (!isNew && field.options && !isSameText(typed.over, drawn)) continue;
      wanted[field.name] = typed.values;
    }
    if (!Object.keys(wanted).length) return;
    this.fill(form, wanted);
    if (!isNew) return;

    // A SharedForm asks before it replaces text that the draft's writer never saw.
    const sent = queue.writes.filter((write) => write.draft === draft);
    const own = outbox.refused ? [...sent, outbox.refused] : sent;
    const wasSeen = (name) =>
      [fields[name].over, ...own.map(({ body }) => valuesIn(body, name))].some((values) =>
        isSameText(values, said[name]),
      );
    const mark = (whole, name) => (name in wanted && !wasSeen(name) ? `${name}:unseen` : whole);
    const { seen } = form.elements;
    if (seen) seen.value = seen.value.replace(/(\S+):\S*/g, mark);
    if (!form.dataset.each && !own.length) form.prepend(byId("draft").content.cloneNode(true));
  },

  // Previews must hear of it, but what other scripts then change is in the draft already.
  fill(form, wanted) {
    const [fields, all] = [this.fieldsOf(form), { ...this.read(form), ...wanted }];
    const put = () =>
      fields.forEach((field) => {
        const values = all[field.name];
        const offers = (value) => [...field.options].some((option) => option.value === value);
        if (isTick(field)) field.checked = values.includes(field.value);
        else if (!field.options || offers(values[0])) field.value = values[0];
      });
    this.isFilling = true;
    put();
    for (const field of fields.filter(({ name }) => name in wanted)) {
      if (field.type === "radio" && !field.checked) continue;
      for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
    }
    put();
    this.isFilling = false;
  },

  discard(form) {
    const known = this.forms.get(form);
    if (this.waitingIn(form).length) return;
    const said = this.read(form);
    const changed = Object.entries(known.drawn).filter(([n, values]) => `${values}` !== `${said[n]}`);
    kept.remove(known.name);
    this.fill(form, Object.fromEntries(changed));
    if (known.seen) form.elements.seen.value = known.seen;
    known.last = this.read(form);
    this.hush(form);
  },

  hush(form) {
    form.querySelector(".draft")?.remove();
  },

  // What was typed since stays, as does another tab's text in a form that is worth keeping.
  saved({ draft: name, body, made }) {
    const draft = this.get(name);
    for (const [field, typed] of Object.entries(draft.fields)) {
      const sent = valuesIn(body, field);
      if (isSameText(sent, typed.values)) delete draft.fields[field];
      else if (typed.at > made) typed.over = sent;
      else if (draft.until || !sent.length) delete draft.fields[field];
    }
    this.set(name, draft);
  },

  withdrawn({ draft: name, body }) {
    const draft = this.get(name);
    const isOther = ([field, typed]) => !isSameText(valuesIn(body, field), typed.values);
    this.set(name, { ...draft, fields: Object.fromEntries(Object.entries(draft.fields).filter(isOther)) });
  },

  // A form that htmx does not send is saved if its answer leads to another page.
  sending(form) {
    const name = this.of(form);
    if (name) this.set(name, { ...this.get(name), isSent: true });
  },

  // Also clears away those that have run out.
  sweep(wasSaved) {
    for (const name of kept.names().filter((each) => each.startsWith("draft "))) {
      const { isSent, ...draft } = this.get(name);
      if ((isSent && wasSaved) || !Object.keys(draft.fields).length) kept.remove(name);
      else if (isSent) kept.set(name, draft);
    }
  },
};
