// Shows each thing in moments/news.html once on this device.
"use strict";

const MOST_REMEMBERED = 100;

const moments = {
  screen: null,
  timer: 0,

  start() {
    on("htmx:afterSettle visibilitychange pageshow storage", () => this.show());
    // Any tap ends a moment, and one that lands on the tray or the navigation counts there too.
    on("click", () => this.screen?.close());
    on("keydown", ({ key }) => key === "Escape" && this.screen?.close());
    on("keyup", ({ key, target }) => key === "Tab" && !target.closest("#moment") && this.screen?.close());
    this.show();
  },

  // A device that is new to the table starts from now, by the server's clock.
  get memory() {
    const { memory, now } = byId("moments").dataset;
    if (!kept.get(memory)) kept.set(memory, { since: Date.parse(now), seen: [] });
    return kept.get(memory);
  },

  due(as) {
    const { since, seen } = this.memory;
    const isNew = ({ id, dataset }) => Date.parse(dataset.at) > since && !seen.includes(id);
    return [...byId("moments").querySelectorAll(`[data-as=${as}]`)].filter(isNew);
  },

  see(items) {
    const { since, seen } = this.memory;
    const all = [...seen, ...items.map(({ id }) => id)].slice(-MOST_REMEMBERED);
    kept.set(byId("moments").dataset.memory, { since, seen: all });
  },

  show() {
    clearTimeout(this.timer);
    if (!byId("moments")) return;
    this.keep("wound", "harm", this.wounds());
    this.keep("notice", "gold", this.due("notice").map(({ dataset }) => dataset.says));
    // What was undone meanwhile goes.
    if (this.screen && !this.screen.items.some(({ id }) => byId(id))) this.screen.close();
    for (const slip of document.querySelectorAll(".slip.news")) {
      if (slip.about.startsWith("moment-") && !byId(slip.about)) slip.remove();
    }
    const [own, others] = [this.due("screen"), this.due("news")];
    if (document.hidden || own.length + others.length === 0) return;
    // A write on its way may lead to another page, which would cut the moment short.
    const mayShow = !this.screen && !outbox.sending && !outbox.leaving;
    if (mayShow && own.length && !this.isInUse()) this.fill(this.together(own));
    else if (mayShow) this.tell(others);
    this.timer = setTimeout(() => this.show(), 250);
  },

  together(items) {
    const next = items.findIndex(({ dataset }) => "alone" in dataset);
    return next < 0 ? items : items.slice(0, Math.max(next, 1));
  },

  isInUse() {
    const typing = document.activeElement.matches("input, textarea") && isTyped(document.activeElement);
    return typing || byId("dialog")?.open || Date.now() - live.pressed < PRESS_MS;
  },

  fill(items) {
    const screen = make("dialog", { id: "moment", className: "scene", items });
    screen.setAttribute("aria-label", items.map(({ dataset }) => dataset.says).join(". "));
    const pictures = items.map(({ content }) => content.cloneNode(true));
    screen.append(...pictures, make("button", { className: "primary", textContent: sentence("play-on") }));
    screen.addEventListener("close", () => {
      screen.remove();
      this.screen = null;
    });
    this.screen = document.body.appendChild(screen);
    screen.firstElementChild.id = "moment-said";
    screen.setAttribute("aria-describedby", "moment-said");
    tray.show(false);
    screen.show();
    screen.scrollTop = 0;
    this.see(items);
  },

  tell(items) {
    for (const { id, dataset } of items.slice(-3)) {
      const className = `slip mine stays news ${dataset.tone}`;
      byId("messages").append(make("p", { className, textContent: dataset.says, about: id }));
    }
    if (items.length > 3) say("more-moments", { count: items.length - 3 });
    if (items.length) this.see(items);
  },

  wounds() {
    const all = this.due("wound").map(({ dataset }) => dataset);
    return [...new Set(all.map(({ name }) => name))].map((name) => {
      const own = all.filter((each) => each.name === name);
      const amount = own.reduce((sum, each) => sum + Number(each.amount), 0);
      return sentence("wound", { ...own[0], amount });
    });
  },

  // These stay in the tray, on every page, until the player says that they have seen them.
  keep(kind, tone, sentences) {
    const textContent = sentences.join(" ");
    if ((byId(kind)?.firstChild.textContent ?? "") === textContent) return;
    byId(kind)?.remove();
    if (!textContent) return;
    const slip = make("p", { id: kind, className: `slip mine stays ${tone}` });
    slip.dataset.local = "";
    slip.append(make("span", { textContent }), make("button", { textContent: sentence("got-it") }));
    slip.lastChild.addEventListener("click", () => {
      this.see(this.due(kind));
      this.show();
    });
    byId("alerts").append(slip);
  },
};
