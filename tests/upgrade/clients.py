"""A program written against a release: it knows addresses, fields and tables, no more."""

import re
from contextlib import ExitStack, contextmanager
from html.parser import HTMLParser
from uuid import uuid4

import httpx

from tests.server import LOOPBACK, Server, skillbook
from tests.table import missing_guards
from tests.upgrade.release import csv_rows, released_database


class Device(httpx.Client):
    def __init__(self, server, cookies=()):
        super().__init__(base_url=server.url, timeout=60, **LOOPBACK)
        for cookie in cookies:
            self.cookies.set(**cookie, domain="127.0.0.1")
        self.get("/sign-in/")

    def read(self, path, **query):
        response = self.get(path, params=query or None)
        assert response.status_code == 200, path
        return response

    def csv(self, path, **query):
        return csv_rows(self.read(path, **query).content)

    def submit(self, path, fields=(), /, *, expect=302, files=None, **more):
        """Post a form. One that is acted on answers with a redirect."""
        form = {"key": uuid4().hex, "csrfmiddlewaretoken": self.cookies["skillbook_csrf"]}
        response = self.post(path, data=form | dict(fields) | more, files=files)
        if guards := missing_guards(response, dict(fields) | more):
            response = self.post(path, data=form | guards | dict(fields) | more, files=files)
        assert response.status_code == expect, response.text
        return response


class Site:
    """Today's server, started on what a release stored. See `serving`."""

    def __init__(self, release, source, database, server, stack, before):
        self.release, self.source = release, source
        self.db, self.server, self.stack = database, server, stack
        self.before, self.after = before, database.contents(release)  # the rows, around the upgrade
        self.devices = {}
        self.gm, self.player = self.stored_device("gm"), self.stored_device("player")

    def device(self, cookies=()):
        device = Device(self.server, cookies)
        self.stack.callback(device.close)
        return device

    def stored_device(self, name):
        """Always the same one, since a browser keeps the cookies that it is given."""
        if name not in self.devices:
            self.devices[name] = self.device(self.release.cookies(name))
        return self.devices[name]

    def bot(self, campaign):
        """A program with that campaign's stored token, and no cookies."""
        headers = {"Authorization": f"Bearer {self.release.access['tokens'][campaign]}"}
        client = httpx.Client(base_url=self.server.url, headers=headers, timeout=60, **LOOPBACK)
        return self.stack.enter_context(client)

    def command(self, *arguments):
        done = skillbook(self.db.data, *arguments, database_url=self.db.url)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout


@contextmanager
def serving(release, source, data, **env):
    """`source` is an engine, or "backup" to restore that into the release's own data folder."""
    engine = "sqlite" if source == "backup" else source
    with released_database(release, engine, data) as database:
        before = database.contents(release)
        if source == "backup":
            (data / "skillbook.sqlite3").unlink()
            (data / "backup.db").write_bytes(release.unzipped("backup.db.gz"))
            done = skillbook(data, "restore", data / "backup.db")
            assert done.returncode == 0, done.stderr
        with Server(data, database.url, **env) as server, ExitStack() as stack:
            yield Site(release, source, database, server, stack, before)


def link_in(text):
    return re.search(r"/link/[\w-]+/", text)[0]


def hidden_fields(response):
    """What a form carries from its page to its POST."""
    found = {}

    class Inputs(HTMLParser):
        def handle_starttag(self, tag, attrs):
            field = dict(attrs)
            if tag == "input" and field.get("type") == "hidden":
                found[field["name"]] = field.get("value") or ""

    Inputs().feed(response.text)
    return found
