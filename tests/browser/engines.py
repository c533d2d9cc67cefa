"""One small way to drive Chromium, Firefox and WebKit, by CSS selectors."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.pages import DOUBLE_TAP_MS, cookie_of, press

TEXT = "return [...document.querySelectorAll(arguments[0])].map((e) => e.innerText).join(' ')"
# WebKit clicks only what is in view.
PREPARE = """arguments[0].scrollIntoView({block: 'center'});
    if (arguments[0].matches('[type=submit], [hx-get]')) window.tapped = Date.now()"""
SINCE_TAP = "return document.readyState == 'complete' ? Date.now() - (window.tapped ?? 0) : 0"


class Playwright:
    def __init__(self, page):
        self.page = page

    def open(self, url):
        self.page.goto(url)

    def become(self, seat):
        self.page.context.add_cookies([cookie_of(seat) | {"domain": "127.0.0.1", "path": "/"}])

    def click(self, selector):
        press(self.page.locator(selector))

    def type(self, selector, text):
        self.click(selector)
        self.page.keyboard.type(text)

    def sees(self, selector, words):
        expect(self.page.locator(selector)).to_contain_text(words, use_inner_text=True)


class Selenium:
    def __init__(self, driver):
        self.driver = driver
        self.until = WebDriverWait(driver, 20, 0.05, [StaleElementReferenceException]).until
        driver.set_window_size(500, 800)  # as narrow as Firefox goes

    def open(self, url):
        self.driver.get(url)

    def become(self, seat):
        self.driver.add_cookie(cookie_of(seat))

    def click(self, selector):
        def clicked(driver):
            if (since := driver.execute_script(SINCE_TAP)) < DOUBLE_TAP_MS:
                time.sleep((DOUBLE_TAP_MS - since) / 1000)
                return None
            element = driver.find_element(By.CSS_SELECTOR, selector)
            if not element.is_displayed():
                return None
            driver.execute_script(PREPARE, element)
            element.click()
            return element

        return self.until(clicked, selector)

    def type(self, selector, text):
        self.click(selector).send_keys(text.replace("\n", Keys.ENTER))
        if "\n" in text:  # Enter presses a button
            self.driver.execute_script("window.tapped = Date.now()")

    def sees(self, selector, words):
        def shown(driver):
            return words in " ".join((driver.execute_script(TEXT, selector) or "").split())

        self.until(shown, f"{selector} never said {words}")


def need(name, path=None):
    if not (path := path or shutil.which(name)):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{name} is not installed")
    return str(path)


@contextmanager
def chromium(request):
    yield Playwright(request.getfixturevalue("phone")())


@contextmanager
def firefox(_):
    options = webdriver.FirefoxOptions()
    options.binary_location = need("firefox-esr", shutil.which("firefox"))
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(need("geckodriver"))) as driver:
        yield Selenium(driver)


@contextmanager
def webkit(_):
    options, program = webdriver.WebKitGTKOptions(), need("WebKitWebDriver")
    found = Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")
    options.binary_location = need("MiniBrowser", next(found, None))
    options.add_argument("--automation")
    command = [need("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            env["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # there is no GPU to do it
            service = webdriver.WebKitGTKService(program, env=env)
            with webdriver.WebKitGTK(options, service) as driver:
                yield Selenium(driver)
        finally:
            screen.terminate()
