"""Typed numbers mean the same in Chromium, Firefox and WebKit."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from sheets.characters.actions import editing
from sheets.models import Counter
from tests.browser.pages import cookie_of, die, field, result
from tests.server import eventually
from tests.table import fresh


def need(name, path=None):
    if not (path := path or shutil.which(name)):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{name} is not installed")
    return str(path)


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = need("firefox-esr", shutil.which("firefox"))
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(need("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    options, program = webdriver.WebKitGTKOptions(), need("WebKitWebDriver")
    found = Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")
    options.binary_location = need("MiniBrowser", next(found, None))
    options.add_argument("--automation")
    command = [need("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(program, env=env)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            screen.terminate()


class Window:
    def __init__(self, driver, server, seat):
        self.driver, self.url = driver, server.url
        driver.implicitly_wait(20)
        self.open("/sign-in/")
        driver.add_cookie(cookie_of(seat))

    def open(self, path):
        self.driver.get(self.url + path)

    def click(self, selector):
        element = self.driver.find_element(By.CSS_SELECTOR, selector)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()
        return element

    def type(self, selector, text):
        self.click(selector).send_keys(text)


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's WebKitGTK does
@pytest.mark.parametrize("engine", [firefox, webkit])
def test_numbers_are_read_as_they_were_typed(engine, server, table, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    table.act(editing.set_counters, table.wren, {Counter.COIN: 100})
    with engine() as driver:
        window = Window(driver, server, table.gm)
        for count, typed in enumerate(["-2", "+2", "3"], 1):
            window.open(table.url("sheet", table.wren))
            window.type("[name=modifier]", typed)
            window.click(".die[value=Climb]")
            eventually(lambda count=count: len(table.entries("roll")) == count)
        assert [entry.facts["modifier"] for entry in table.entries("roll")] == [-2, 2, 3]

        for typed, coin in ("+30 gp", 130), ("+10+5", 145):
            window.open(table.url("sheet", table.wren))
            window.click("#counter-coin summary")
            window.type("#counter-coin [name=amount]", typed + Keys.ENTER)
            eventually(lambda coin=coin: fresh(table.wren).coin == coin)

        for typed, xp in ("300+150", 450), ("1,000", 1450), ("2 840", 4290):
            window.open(table.url("reward"))
            window.type("[name=xp]", typed + Keys.ENTER)
            window.click(".actions:has([name=again]) .primary")
            eventually(lambda: driver.current_url.endswith(table.url("party")))
            assert fresh(table.wren).xp == xp


@pytest.mark.parametrize("caret", ["Home", "End"])
def test_a_modifier_replaces_the_zero_wherever_the_caret_is(laptop, table, caret):
    page = laptop(table.owner, table.url("sheet", table.wren))
    field(page, "Modifier").press(caret)
    page.keyboard.type("-2")
    expect(field(page, "Modifier")).to_have_value("-2")
    die(page, "Climb").click()
    expect(result(page)).to_contain_text("−2")
