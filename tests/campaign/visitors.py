"""Browsers that know only what the pages tell them."""

import re
from contextlib import contextmanager
from html import unescape

import httpx
from django.conf import settings

from tests.server import LOOPBACK


def link_on(response):
    """The link that a page offers for sharing."""
    return unescape(re.search(r'value="(http[^"]+)"\s+readonly', response.content.decode())[1])


def attribute(response, name):
    return re.search(rf'{name}="([^"]+)"', response.text)[1]


@contextmanager
def browser(server, signed_in=None):
    """A client of the real server, optionally with the sign-in of one of Django's test clients."""
    with httpx.Client(base_url=server.url, timeout=30, **LOOPBACK) as client:
        if signed_in:
            name = settings.SESSION_COOKIE_NAME
            client.cookies[name] = signed_in.cookies[name].value
        client.get("/sign-in/")
        client.headers["X-CSRFToken"] = client.cookies[settings.CSRF_COOKIE_NAME]
        yield client


def press_continue(client, link, **data):
    path = httpx.URL(link).path
    assert "Continue" in client.get(path).text
    client.headers["X-CSRFToken"] = client.cookies[settings.CSRF_COOKIE_NAME]
    return client.post(path, data=data, follow_redirects=True)
