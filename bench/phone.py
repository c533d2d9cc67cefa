"""What a player feels: real Chromium, as a slow phone on a bad link. Times are in milliseconds."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from playwright.sync_api import Browser, Page, sync_playwright

from bench.measures import Times
from bench.tables import SKILLS

LAG = 150
BYTES_A_SECOND = 1_600_000 // 8
CPU_SLOWED = 4
FRAME = 1000 / 60
QUIET = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]
STOPWATCH = Path(__file__).with_name("stopwatch.js")


class Sheet(NamedTuple):
    site: str
    path: str
    cookie: str


@contextmanager
def chromium() -> Iterator[Browser]:
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@contextmanager
def sheet_on_new_phone(browser: Browser, sheet: Sheet) -> Iterator[Page]:
    with browser.new_context(viewport={"width": 375, "height": 667}, has_touch=True) as phone:
        cookie = settings.SESSION_COOKIE_NAME
        phone.add_cookies([{"name": cookie, "value": sheet.cookie, "url": sheet.site}])
        page = phone.new_page()
        page.add_init_script(path=STOPWATCH)
        page.goto(f"{sheet.site}/health/")  # a phone's browser is running already
        tools = phone.new_cdp_session(page)
        tools.send("Network.enable")
        link = {"downloadThroughput": BYTES_A_SECOND, "uploadThroughput": BYTES_A_SECOND}
        tools.send("Network.emulateNetworkConditions", {"offline": False, "latency": LAG, **link})
        tools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWED})
        page.goto(sheet.site + sheet.path)
        yield page


def first_visits(browser: Browser, sheet: Sheet, visits: int) -> Times:
    found = Times()
    for _ in range(visits):
        with sheet_on_new_phone(browser, sheet) as page:
            found.each.append(page.evaluate("stopwatch.ready"))
    return found


def taps(browser: Browser, sheet: Sheet, count: int) -> tuple[Times, Times]:
    """Until the tap is acknowledged, and until its result is drawn."""
    acknowledged, shown = Times(), Times()
    with sheet_on_new_phone(browser, sheet) as page:
        for number in range(count):
            page.wait_for_timeout(1000)
            page.keyboard.press("Escape")  # a new rating fills the screen
            page.locator(f'button.die[value="{SKILLS[number % 3]}"]').tap()
            acknowledged.each.append(page.evaluate("stopwatch.acknowledged"))
            shown.each.append(page.evaluate("stopwatch.shown"))
    return acknowledged, shown
