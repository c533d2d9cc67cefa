"""A program written against the first release: it knows addresses, fields and tables, no more."""

import re
from contextlib import ExitStack, contextmanager
from html.parser import HTMLParser
from uuid import uuid4

import httpx

from tests.server import LOOPBACK, Server, skillbook
from tests.upgrade.release import ACCESS, csv_rows


class Device(httpx.Client):
    def __init__(self, server, session=None):
        super().__init__(base_url=server.url, timeout=60, **LOOPBACK)
        if session:
            self.cookies.set("skillbook_session", session, domain="127.0.0.1")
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
        assert response.status_code == expect, response.text
        return response


class Site:
    """Today's server, started on a database, with the devices that the release signed in."""

    def __init__(self, database, server, stack):
        self.db, self.server, self.stack = database, server, stack
        self.gm, self.player = self.device("gm"), self.device("player")

    def device(self, stored=None):
        device = Device(self.server, stored and ACCESS["devices"][stored])
        self.stack.callback(device.close)
        return device

    def command(self, *arguments):
        done = skillbook(self.db.data, *arguments, database_url=self.db.url)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout


@contextmanager
def serving(database):
    with Server(database.data, database.url) as server, ExitStack() as stack:
        yield Site(database, server, stack)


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
