"""Pages in Chromium, and short ways to use them as a person would."""

import re

from axe_playwright_python.sync_playwright import Axe
from django.test import Client
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
DOUBLE_TAP_MS = 600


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
    return page.get_by_role("region", name="Dice").get_by_role("status")


def waiting(within, words):
    """The line that shows a waiting write."""
    return within.locator(".waits > li").filter(has_text=words)


def all_sent(page):
    """A write is not shown at first, so an empty list alone does not say that none is left."""
    page.wait_for_function("() => queue.writes.length === 0")
    expect(waiting(page, "waiting")).to_have_count(0)


def rolled(table):
    return [entry.facts["skill"] for entry in table.entries("roll")]


def press(target):
    """Click, late enough not to be taken for the second half of a double tap."""
    target.page.wait_for_timeout(DOUBLE_TAP_MS)
    target.click()


def enter_faces(page, dice, faces):
    """Answer the dialog that asks for real dice: `enter_faces(page, "2d6", "3 5")`."""
    page.get_by_role("dialog").get_by_label(f"Roll {dice}.").fill(faces)
    button(page, "Enter").click()


def assert_accessible(page):
    """axe finds nothing, light or dark, and nothing sticks out sideways."""
    expect(page).to_have_title(re.compile(r"\w"))
    for scheme, options in ("dark", {"runOnly": ["color-contrast"]}), ("light", {}):
        page.emulate_media(color_scheme=scheme)
        found = Axe().run(page, options={"resultTypes": ["violations"], **options})
        assert not found.violations_count, f"{page.url}, {scheme}: {found.generate_report()}"
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"], f"{page.url} is {width} px wide"
