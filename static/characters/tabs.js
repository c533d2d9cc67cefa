// The tabs of a sheet, or of the party page. The address remembers which is open, so that Back
// and a reload keep it.
"use strict";

{
  const tabs = () => [...document.querySelectorAll("[role=tab]")];
  const nameOf = (tab) => tab.hash.slice(1);

  const draw = () => {
    const open = tabs().find((tab) => tab.hash === location.hash) ?? tabs()[0];
    if (open) document.documentElement.dataset.tab = nameOf(open);
    for (const tab of tabs()) {
      tab.setAttribute("aria-selected", tab === open);
      tab.tabIndex = tab === open ? 0 : -1;
    }
  };

  const show = (tab) => {
    history.replaceState(history.state, "", tab.hash);
    draw();
    tab.focus({ preventScroll: true });
    scrollTo(0, 0);
  };

  onClick("[role=tab]", (tab, event) => {
    event.preventDefault();
    show(tab);
  });
  on("keydown", ({ key, target }) => {
    const [at, step] = [tabs().indexOf(target), { ArrowLeft: -1, ArrowRight: 1 }[key]];
    if (at >= 0 && step) show(tabs().at((at + step) % tabs().length));
  });
  on("hashchange htmx:afterSettle", draw);
  draw();
}
