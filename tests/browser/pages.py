"""Pages in Chromium, and short ways to use them as a person would."""

import re
from contextlib import suppress

from axe_playwright_python.base import AXE_SCRIPT
from django.test import Client
from playwright.sync_api import Error as PageError
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
SMALLEST = {"width": 320, "height": 568}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
DOUBLE_TAP_MS = 600
NOTE_TAPS = """addEventListener("click", ({ target }) => {
  if (target.closest("a, button")) window.tapped = Date.now();
}, true)"""

# Only what is wrong comes back: carrying axe's whole report takes longer than making it.
AXE = """async ([within, options]) => {
  const { violations } = await axe.run(within ?? document, options);
  return violations.flatMap(({ nodes }) => nodes.map((at) => `${at.html} ${at.failureSummary}`));
}"""

# Words that run off the screen or are clipped, unless they can be scrolled to, and bars that
# leave less than half of the screen.
CUT_OFF = """() => {
  const width = document.documentElement.clientWidth;
  const root = document.querySelector("dialog[open]") ?? document.body;
  const isCut = (text) => {
    if (text.parentElement.closest("[data-tray=shut] #slips .slip:not([data-top])")) return false;
    const range = new Range();
    range.selectNode(text);
    const box = range.getBoundingClientRect();
    for (let at = text.parentElement; at !== root.parentElement; at = at.parentElement) {
      const { overflowX, overflowY, clipPath } = getComputedStyle(at);
      if (clipPath === "inset(50%)" || (overflowX === "auto" && at.matches(SIDEWAYS))) return false;
      const edge = at.getBoundingClientRect();
      if (overflowX === "hidden" && box.right > edge.right + 1) return true;
      if (overflowY === "hidden" && box.bottom > edge.bottom + 8) return true;
    }
    return box.left < -1 || box.right > width + 1;
  };
  const SIDEWAYS = ".scroll, pre";
  const shown = [root, ...root.querySelectorAll("*")].filter((each) => each.checkVisibility());
  const texts = shown.flatMap((each) => [...each.childNodes])
    .filter((node) => node.nodeName === "#text" && node.data.trim());
  const bars = shown.filter((each) => !each.matches("dialog, th") &&
    /sticky|fixed/.test(getComputedStyle(each).position));
  const covered = bars.reduce((sum, each) => sum + each.offsetHeight, 0);
  return [
    ...texts.filter(isCut).slice(0, 3).map((text) => text.parentElement.outerHTML.slice(0, 150)),
    ...(covered > innerHeight / 2 ? [`${bars.map(({ id }) => id)} cover ${covered} px`] : []),
    ...(document.documentElement.scrollWidth > width ? ["it scrolls sideways"] : []),
  ];
}"""


class Devices:
    """Each page has cookies of its own. `faults` gathers script errors and CSP violations."""

    def __init__(self, browser):
        self.browser = browser
        self.contexts = []
        self.faults = []

    def open(self, server, seat=None, path=None, **options):
        context = self.browser.new_context(base_url=server.url, reduced_motion="reduce", **options)
        self.contexts.append(context)
        context.on("weberror", lambda raised: self.faults.append(raised.error.stack))
        context.on("console", self.hear)
        context.add_init_script(NOTE_TAPS)
        if seat:
            context.add_cookies([cookie_of(seat) | {"url": server.url}])
        page = context.new_page()
        if path:
            page.goto(path)
        return page

    def hear(self, message):
        if re.search("Content.Security.Policy|htmx:swapError", message.text):
            self.faults.append(message.text)

    def close(self):
        for context in self.contexts:
            context.close()


def cookie_of(seat):
    client = Client()
    client.force_login(seat.account)
    [cookie] = client.cookies.values()
    return {"name": cookie.key, "value": cookie.value}


def button(within, name):
    """A string is the whole name; a pattern may match part of it."""
    return within.get_by_role("button", name=name, exact=True)


def link(within, name):
    return within.get_by_role("link", name=name, exact=True)


def field(within, label):
    return within.get_by_label(label, exact=True)


def die(page, skill):
    return button(page, re.compile(f"^Roll {skill},"))


def tab(page, name):
    return page.get_by_role("tab", name=name)


def result(page):
    """Where a sheet shows its latest roll, and announces it."""
    return page.locator("#outcome")


def unfold(details):
    """Open a menu, a line of the log or the panel of the next roll, unless it is open."""
    if details.get_attribute("open") is None:
        press(details.locator("> summary"))
    return details


def next_roll(page):
    """The modifier, note, practice, real dice and other dice."""
    return unfold(page.locator("#dice-panel"))


def menu(page, name="more"):
    """ "more", "sheet-menu" or "party-menu"."""
    return unfold(page.locator(f"#{name}"))


def tray(page):
    """Opened, so that every slip is in reach."""
    handle = page.locator("#tray-handle")
    if handle.get_attribute("aria-expanded") != "true":
        pause(page)
        handle.click(position={"x": handle.bounding_box()["width"] / 2, "y": 4})
    return page.locator("#slips")


def on_top(page):
    """The one slip that the shut tray shows."""
    return page.locator("#slips [data-top]")


def moment(page):
    return page.locator("#moment")


def waiting(within, words):
    """The line that shows a waiting write."""
    return within.locator(".waits > li").filter(has_text=words)


def all_sent(page):
    """A write is not shown at first, so an empty list alone does not say that none is left."""
    page.wait_for_function("() => queue.writes.length === 0")
    expect(waiting(page, "waiting")).to_have_count(0)


def rolled(table):
    return [entry.facts["skill"] for entry in table.entries("roll")]


def pause(page):
    """Until a tap can no longer be taken for the second half of a double tap."""
    since = 0
    with suppress(PageError):  # it is on its way to another page
        since = page.evaluate("Date.now() - (window.tapped ?? 0)")
    page.wait_for_timeout(DOUBLE_TAP_MS - min(max(since, 0), DOUBLE_TAP_MS))
    page.wait_for_load_state()


def press(target):
    pause(target.page)
    target.click()


def open_notes(page):
    pause(page)
    tab(page, "Notes").click()
    page.locator("#notes a[hx-get]").first.click()
    return page.get_by_role("dialog").get_by_role("textbox").first


def stored(page):
    return page.evaluate("JSON.stringify([localStorage, sessionStorage, history.state])")


def enter_faces(page, dice, faces):
    """Answer the dialog that asks for real dice: `enter_faces(page, "2d6", "3 5")`."""
    page.get_by_role("dialog").get_by_label(f"Roll {dice}.").fill(faces)
    button(page, "Enter").click()


def assert_accessible(page, within=None):
    """axe finds nothing, light or dark, and nothing sticks out sideways."""
    expect(page).to_have_title(re.compile(r"\w"))
    if not page.evaluate("'axe' in window"):
        # As a string to evaluate it would be parsed twice, and the CSP forbids a script tag.
        session = page.context.new_cdp_session(page)
        session.send("Runtime.evaluate", {"expression": AXE_SCRIPT})
        session.detach()
    for scheme, options in ("dark", {"runOnly": ["color-contrast"]}), ("light", {}):
        page.emulate_media(color_scheme=scheme)
        found = page.evaluate(AXE, [within, {"resultTypes": ["violations"], **options}])
        assert not found, f"{page.url}, {scheme}: {found}"
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"], f"{page.url} is {width} px wide"


def assert_takes_large_text(page):
    """With the browser's own text size at 200%, which media queries see too."""
    session = page.context.new_cdp_session(page)
    session.send("Page.setFontSizes", {"fontSizes": {"standard": 32, "fixed": 26}})
    assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == "32px"
    found = page.evaluate(CUT_OFF)
    session.send("Page.setFontSizes", {"fontSizes": {"standard": 16, "fixed": 13}})
    session.detach()
    assert not found, f"{page.url} at 200%: {found}"


def stop_the_clock(page):
    """From here on the page's time passes only by `page.clock.run_for`."""
    page.clock.install(time=0)
    page.reload()
    page.clock.pause_at(3600)


def roll_search(page):
    """Requests go in order, so once a later roll shows, every earlier tap has had its effect."""
    die(page, "Search").tap()
    expect(result(page)).to_contain_text("Search")
