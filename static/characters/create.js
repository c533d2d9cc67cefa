// Shows a new character's form a step at a time. The step is in the address, so Back is a step back.
"use strict";

const making = {
  isThief: false, // by the class, as last typed

  start() {
    on("hashchange", () => this.turn());
    on("htmx:afterSettle", () => this.draw());
    on("outbox:refused", () => this.openFault());
    on("input", ({ target }) => target.matches("[data-thief]") && this.followClass(target));
    onClick("#create .offers button", ({ form, value }) => {
      form.elements.trade.value = value;
      form.elements.trade.dispatchEvent(new Event("input", { bubbles: true }));
    });
    this.openFault();
  },

  draw() {
    const form = byId("create");
    if (!form) return; // an answer has put another page here
    const steps = [...form.querySelectorAll(".step")];
    const names = steps.map((step) => step.dataset.name);
    const name = names.find((each) => location.hash === `#${each}`) ?? form.dataset.opensAt;
    form.dataset.at = name;
    steps.forEach((step) => (step.hidden = step.dataset.name !== name));
    for (const link of form.querySelectorAll(".steps a")) {
      link.setAttribute("aria-current", link.hash === `#${name}` && "step");
    }
    for (const link of form.querySelectorAll("[data-turns]")) {
      const to = names[names.indexOf(name) + Number(link.dataset.turns)];
      link.hidden = !to;
      link.href = `#${to ?? name}`;
    }
  },

  turn() {
    this.draw();
    scrollTo(0, 0);
    document.querySelector(".step:not([hidden]) h2")?.focus({ preventScroll: true });
  },

  openFault() {
    const error = document.querySelector("#create .asks .error");
    if (error) {
      const name = error.closest(".step")?.dataset.name ?? byId("create").dataset.opensAt;
      history.replaceState(history.state, "", `#${name}`);
    }
    this.draw();
    error?.scrollIntoView({ block: "center" });
    error?.closest(".field, li")?.querySelector("input, select, textarea")?.focus();
  },

  // Only a change of class moves the tick, so it can be taken off again.
  followClass({ value, dataset, form }) {
    const typed = value.trim().toLowerCase();
    const isThief = dataset.thief.toLowerCase().split("|").includes(typed);
    if (isThief !== this.isThief && form.elements.thief) form.elements.thief.checked = isThief;
    this.isThief = isThief;
  },
};

if (document.documentElement.classList.contains("js")) making.start();
