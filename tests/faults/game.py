"""A table seen only from outside, so that it can live in a database that is not the suite's."""

import json
import re
import secrets
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import httpx
from django.conf import settings

from tests.server import LOOPBACK, SKILLBOOK, environment, eventually

SEED = """
import django, json; django.setup()
from campaign.backups import upgrading; upgrading.prepare()
from tests.faults.game import describe
from tests.table import Table
print(json.dumps(describe(Table())))
"""


def describe(table):
    cookie, seats = settings.SESSION_COOKIE_NAME, (table.owner, table.other, table.gm)
    return {
        "sheet": table.url("sheet", table.wren),
        "log": table.url("download-log"),
        "cookie": cookie,
        "sessions": [table.client(s).cookies[cookie].value for s in seats],
    }


def seed(data, database_url=""):
    """Make a table in another database, and describe it."""
    env = environment(data, database_url, DJANGO_SETTINGS_MODULE="campaign.config.settings")
    made = subprocess.check_output([sys.executable, "-c", SEED], env=env, cwd=settings.ASSETS)
    return json.loads(made)


class Game:
    """Each roll carries its one-time key as a note, by which it is counted in the log."""

    def __init__(self, server, sheet, log, cookie, sessions):
        self.server, self.sheet, self.log, self.cookie = server, sheet, log, cookie
        self.player, self.onlooker, self.gm = sessions
        self.acknowledged = []

    def request(self, method, path, session=None, **options):
        token = "t" * 32
        cookies = f"{self.cookie}={session or self.player}"
        headers = {
            "Cookie": f"{cookies}; {settings.CSRF_COOKIE_NAME}={token}",
            "X-CSRFToken": token,
        }
        options |= {"headers": headers, "timeout": 60, **LOOPBACK}
        return httpx.request(method, self.server.url + path, **options)

    def health(self):
        return self.request("GET", "/health/").status_code

    def try_roll(self, key, skill="Climb"):
        """The status, or 0 if no answer came."""
        try:
            data = {"skill": skill, "key": key, "note": key}
            status = self.request("POST", f"{self.sheet}roll/", data=data).status_code
        except httpx.TransportError:
            return 0
        assert status in (302, 503)
        if status == 302:
            self.acknowledged.append(key)
        return status

    def roll(self, skill="Climb"):
        """As a phone does: the same key until there is an answer."""
        key = new_key()
        eventually(lambda: self.try_roll(key, skill) == 302, 120)

    @contextmanager
    def in_full_swing(self, phones=3):
        enough = Event()

        def play():
            for _ in range(2000):
                if not enough.wait(0.01):
                    self.roll()

        with ThreadPoolExecutor(phones) as pool:
            playing = [pool.submit(play) for _ in range(phones)]
            try:
                yield
            finally:
                enough.set()
        for each in playing:
            each.result()

    def await_rolls(self, more=5):
        goal = len(self.acknowledged) + more
        eventually(lambda: len(self.acknowledged) >= goal, 60)

    def open(self, devices):
        page = devices.open(self.server)
        cookie = {"name": self.cookie, "value": self.player}
        page.context.add_cookies([cookie | {"url": self.server.url}])
        page.goto(self.sheet)
        return page

    def tap(self, page, skill):
        """Roll on a page. The caller must see it arrive."""
        self.acknowledged.append(key := new_key())
        set_next_roll(page, "Note for the next roll", key)
        page.get_by_role("button", name=f"Roll {skill},").click()

    def assert_whole(self):
        logged = re.findall(r"roll-[\da-f]{16}", self.request("GET", self.log).text)
        assert sorted(logged) == sorted(self.acknowledged)
        assert_audit_is_clean(self.server)


def set_next_roll(page, label, value):
    page.locator("#dice-panel > summary").click()
    page.get_by_label(label, exact=True).fill(value)
    page.keyboard.press("Escape")


def new_key():
    return f"roll-{secrets.token_hex(8)}"


def assert_audit_is_clean(server):
    audit = subprocess.run([SKILLBOOK, "audit"], env=server.env, capture_output=True, text=True)
    assert "Checked 1 campaign: every sheet adds up" in audit.stdout, audit


def notice(page, words):
    return page.get_by_role("alert").get_by_text(words)
