"""A page that stays open, and catches up as a browser does."""

import re

from django.core.cache.backends.dummy import DummyCache
from django.test import override_settings

UNSTEADY = re.compile(
    r'name="(csrfmiddlewaretoken|key)" value="[^"]*"|data-(stream|now|revision|drawn)="[^"]*"'
)
NO_CACHE = {"default": {"BACKEND": "tests.open_pages.Forgetful"}}


class Forgetful(DummyCache):
    def validate_key(self, key):
        pass


def steady(html):
    return UNSTEADY.sub("", html).split()


def elements(html):
    """Each outermost element, by its id."""
    found = {}
    while start := re.search(r'<\w+[^<>]*\sid="([^"]+)"', html):
        found[start[1]] = element(html, start[1])
        html = html[start.start() + len(found[start[1]]) :]
    return found


def element(html, id):
    start = re.search(rf'<(\w+)[^<>]*\sid="{id}"', html)
    depth = 0
    for tag in re.finditer(rf"<(/?){start[1]}\b[^>]*>", html[start.start() :]):
        depth += -1 if tag[1] else 1
        if not depth:
            return html[start.start() : start.start() + tag.end()]
    raise AssertionError(f"#{id} never ends")


class OpenPage:
    def __init__(self, table, seat, route, *args):
        self.client, self.url = table.client(seat), table.url(route, *args)
        self.take(self.fetch().text)

    def fetch(self, **headers):
        headers |= {"HX-Request": "true", "HX-Target": "page"}
        return self.client.get(self.url, headers=headers)

    def take(self, html):
        self.html = html
        self.drawn, self.revision = (
            re.search(rf'data-{name}="([^"]*)"', html)[1] for name in ("drawn", "revision")
        )

    def catch_up(self):
        """The ids of the regions that it is sent, or "page" for all of it."""
        answer = self.fetch(skillbook_revision=self.revision, skillbook_drawn=self.drawn)
        if "Skillbook-Revision" not in answer:
            self.take(answer.text)
            return "page"
        self.revision, regions = answer["Skillbook-Revision"], elements(answer.text)
        assert answer.status_code == (200 if regions else 204)
        for id, markup in regions.items():
            self.html = self.html.replace(element(self.html, id), markup)
        return " ".join(regions)

    def assert_as_if_fresh(self):
        with override_settings(CACHES=NO_CACHE):
            assert steady(self.html) == steady(self.fetch().text), self.url
