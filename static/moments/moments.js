// Shows each thing in moments/news.html once on this device.
"use strict";

const MOST_REMEMBERED = 100;

const moments = {
  screen: null,
  timer: 0,

  start() {
    on("htmx:afterSettle visibilitychange pageshow storage", () => this.show());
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
    this.wounds();
    if (this.screen && !this.screen.items.some(({ id }) => byId(id))) this.screen.close(); // undone
    const [own, others] = [this.due("screen"), this.due("banner")];
    if (document.hidden || own.length + others.length === 0) return;
    // A write on its way may lead to another page, which would cut the moment short.
    const mayShow = !this.screen && !outbox.sending && !outbox.leaving;
    if (mayShow && own.length && !this.isInUse()) this.fill(own);
    else if (mayShow) this.banners(others);
    this.timer = setTimeout(() => this.show(), 250);
  },

  isInUse() {
    const typing = document.activeElement.matches("input, textarea") && isTyped(document.activeElement);
    return typing || byId("dialog")?.open || Date.now() - live.pressed < PRESS_MS;
  },

  fill(items) {
    const screen = Object.assign(document.createElement("dialog"), { id: "moment", items });
    screen.setAttribute("aria-label", sentence("moment"));
    screen.append(...items.map(({ content }) => content.cloneNode(true)), this.button("play-on"));
    screen.addEventListener("click", () => screen.close());
    screen.addEventListener("close", () => {
      screen.remove();
      this.screen = null;
    });
    this.screen = document.body.appendChild(screen);
    screen.firstElementChild.id = "moment-said";
    screen.setAttribute("aria-describedby", "moment-said");
    screen.showModal();
    screen.scrollTop = 0;
    this.see(items);
  },

  banners(items) {
    for (const { dataset } of items.slice(-3)) {
      const banner = { className: "banner", textContent: dataset.says };
      byId("messages").append(Object.assign(document.createElement("p"), banner));
    }
    if (items.length > 3) say("more-moments", { count: items.length - 3 });
    if (items.length) this.see(items);
  },

  // These stay, on every page, until the player says that they have seen them.
  wounds() {
    const items = this.due("wound");
    const said = [...new Set(items.map(({ dataset }) => dataset.name))].map((name) => {
      const own = items.map(({ dataset }) => dataset).filter((each) => each.name === name);
      const amount = own.reduce((sum, each) => sum + Number(each.amount), 0);
      return sentence("wound", { ...own[0], amount });
    });
    if ((byId("wound")?.firstChild.data ?? "") === said.join(" ")) return;
    byId("wound")?.remove();
    if (!items.length) return;
    const line = Object.assign(document.createElement("p"), { id: "wound" });
    line.dataset.local = "";
    line.append(said.join(" "), this.button("got-it"));
    line.lastChild.addEventListener("click", () => {
      this.see(this.due("wound"));
      this.show();
    });
    byId("alerts").append(line);
  },

  button: (name) => Object.assign(document.createElement("button"), { textContent: sentence(name) }),
};
