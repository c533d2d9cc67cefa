"""All that a seat can learn after each of two pasts, for the test of secrets."""

import re
from datetime import timedelta
from html import unescape
from io import BytesIO
from itertools import product
from urllib.parse import urldefrag, urljoin
from zipfile import ZipFile, is_zipfile

from django.apps import apps
from django.conf import settings
from django.core.cache import cache
from django.core.management.color import no_style
from django.db import connection, transaction
from django.urls import reverse
from django.utils import timezone

from campaign.writing import stream as live
from sheets.discord import actions as discord
from sheets.discord import deliveries
from sheets.discord.client import Answer
from sheets.models import Entry, Timer
from sheets.tv import actions as tv
from tests.routes import API_ROUTES, ROUTES
from tests.table import fresh

LINK = re.compile(r'(?:href|src|hx-get)="([/?][^"]*)"')
MASKED = re.compile(
    r'name="(?:csrfmiddlewaretoken|key)" value="[^"]*"|data-(?:stream|now|drawn)="[^"]*"'
    r"|(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d(?:\.\d+)?"
    r'|<time class="made"[^>]*>[^<]*'
)
UNSTEADY_HEADERS = {"Content-Length", "Expires"}


def addresses(table, things):
    """Every GET route, for every entry, character and so on that it could name."""
    campaign = table.campaign
    keys = {name: [key] for name, key in things.items()}
    keys["entry"] = Entry.visible_to(table.gm).values_list("number", flat=True)
    keys["timer"] = Timer.with_secrets.filter(campaign=campaign).values_list("pk", flat=True)
    for name in "character", "skill", "mentor", "note", "seeking":
        keys[name] = getattr(campaign, f"{name}s").values_list("pk", flat=True)
    shown = {reverse(name, args=[fresh(campaign).tv_code]) for name in ("tv", "tv-overlay")}
    return shown | {
        reverse(name, args=args)
        for name, (_, methods, arguments) in (ROUTES | API_ROUTES).items()
        if "GET" in methods
        for args in product(*(keys[key] for key in arguments.split()))
    }


def contents(response):
    body = b"".join(response) if response.streaming else response.content
    if is_zipfile(BytesIO(body)):
        with ZipFile(BytesIO(body)) as archive:
            body = b"".join(name.encode() + archive.read(name) for name in archive.namelist())
    return MASKED.sub("…", body.decode(errors="backslashreplace"))


def answer_to(client, url, asking=None):
    response = client.get(url, headers=asking)
    headers = {k: MASKED.sub("…", v) for k, v in response.items() if k not in UNSTEADY_HEADERS}
    return response.status_code, headers, contents(response)


def fetch(client, urls):
    found = {}
    for url in sorted(urls):
        status, headers, _ = found[url, False] = answer_to(client, url)
        # Only a page has a fragment. Whoever is shut out of one is shut out of the other.
        if status not in (401, 403, 404) and "html" in headers.get("Content-Type", "html"):
            found[url, True] = answer_to(client, url, {"HX-Request": "true"})
    return found


def crawl(client, urls):
    found = fetch(client, urls)
    linked = {
        urldefrag(urljoin(url, unescape(link))).url
        for (url, _), (_, headers, body) in found.items()
        for link in [*LINK.findall(body), headers.get("Location", url)]
    }
    pages = {url for url in linked if not url.startswith((settings.STATIC_URL, live.PATH))}
    return found | fetch(client, pages - urls)


def posts(table, now):
    """What Discord is sent at once, and when the game session has lapsed."""
    found, pk = {}, fresh(table.campaign).webhook.pk
    for when, later in ("at once", timedelta(minutes=1)), ("next day", timedelta(days=1)):
        if delivery := deliveries.claim(pk, now + later):
            deliveries.settle(delivery, Answer(), now + later)
        found["discord", when] = delivery.content if delivery else ""
    return found


def both_ways(table, things, seat, *ways, urls=None, also=()):
    """What a seat can fetch after each of two pasts. Only the first needs to name everything."""
    if not fresh(table.campaign).tv_code:
        table.act(tv.switch_on)
    table.act(discord.connect, "1", "a-token")
    table.act(discord.choose, {"rolls": True})
    client, now, seen = table.client(seat), timezone.now(), []
    client.defaults |= table.bot(seat).defaults
    for way in ways:
        cache.clear()  # both pasts reach the same revisions, as only a restore otherwise does
        # PostgreSQL would not otherwise give the second past the keys that the first had.
        models = apps.get_app_config("sheets").get_models()
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)
        with transaction.atomic():
            way(now)
            urls = urls or {*addresses(table, things), *also}
            seen.append(crawl(client, urls) | posts(table, now))
            transaction.set_rollback(True)
    return seen


def assert_same(one, other):
    assert one.keys() == other.keys()
    for address, answer in one.items():
        assert answer == other[address], address
