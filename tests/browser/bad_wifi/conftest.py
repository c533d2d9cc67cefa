"""Phones behind a bad link, in a Chromium that keeps pages for Back as real ones do."""

import pytest

from tests.browser.bad_wifi.proxy import Wifi
from tests.browser.pages import PHONE


@pytest.fixture(scope="package")
def browser(launch):
    unwanted = ["--disable-back-forward-cache"]
    with launch("--enable-bfcache", ignore_default_args=unwanted) as browser:
        yield browser


@pytest.fixture
def wifi(server):
    with Wifi(server) as wifi:
        yield wifi


@pytest.fixture
def phone(wifi, devices):
    return lambda *args: devices.open(wifi, *args, **PHONE)
