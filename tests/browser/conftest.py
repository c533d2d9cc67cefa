import shutil

import pytest
from django.db import connections
from playwright.sync_api import expect, sync_playwright

from tests.browser.pages import LAPTOP, PHONE, Devices

QUIET = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]
# A page lives for a second or two here, which never repays optimising axe's code.
FRUGAL = ["--js-flags=--no-opt --no-maglev --min-semi-space-size=32", "--disable-gpu"]
# The headless shell opens a page for a quarter of the work, having no window around it.
PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser"]

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def launch(django_db_setup):
    """Not kept for the session: while Playwright is up, its event loop occupies this thread."""
    path = next(filter(None, map(shutil.which, PROGRAMS)), None)
    with sync_playwright() as playwright:
        yield lambda *flags, **options: playwright.chromium.launch(
            executable_path=path, args=[*QUIET, *FRUGAL, *flags], **options
        )
        connections.close_all()  # Django opened others for that event loop


@pytest.fixture(scope="package")
def browser(launch):
    return launch()


@pytest.fixture
def devices(browser):
    """Opens pages, and fails the test if any had a script error or broke the CSP."""
    devices = Devices(browser)
    yield devices
    devices.close()
    assert devices.faults == []


@pytest.fixture
def phone(server, devices):
    """`phone(seat, path)` is a new phone at that page, signed in if there is a seat."""
    return lambda *args, **options: devices.open(server, *args, **PHONE | options)


@pytest.fixture
def laptop(server, devices):
    """Like `phone`, with a wide screen and a mouse."""
    return lambda *args, **options: devices.open(server, *args, **LAPTOP | options)


@pytest.fixture
def sheet(phone, table):
    return phone(table.owner, table.url("sheet", table.wren))
