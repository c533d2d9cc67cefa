"""Short ways to move the clock and start timers as the pages do, and to read what is told."""

import re
from html import unescape

from sheets.models import Timer
from tests.open_pages import element
from tests.table import fresh, text


def guards(response):
    """What the preview of a move sends back of what it showed."""
    found = re.findall(r'name="(shown|outcome)" value="([^"]*)"', response.text.split("<main")[-1])
    return dict(found)


def let_pass(table, amount, unit="days", **said):
    """Look at the preview, and go on. Returns the entry."""
    said |= {"amount": amount, "unit": unit}
    seen = guards(table.get(table.gm, "pass-time", **said))
    assert table.post(table.gm, "pass-time", **said, **seen).status_code == 302
    return table.entries("clock")[-1]


def start(table, name, length, unit="turns", *, whose=None, by=None, secret=False, **said):
    route = "start-gm-timer" if secret else "start-party-timer"
    said |= {"name": name, "length": length, "unit": unit, "character": whose.pk if whose else ""}
    assert table.post(by or table.gm, route, **said).status_code == 302
    return Timer.with_secrets.latest("pk")


def undo(table, entry):
    assert table.post(table.gm, "undo", entry).status_code == 302


def now(table):
    return fresh(table.campaign).time


def part(table, seat, id, route, *args):
    return text(element(table.get(seat, route, *args).text, id))


def alerts(table, seat):
    return part(table, seat, "alerts", "rules")


def told(table, seat):
    """How each piece of news comes to a seat, and what it says."""
    news = element(table.get(seat, "rules").text, "moments")
    found = re.findall(r'data-as="(\w+)"[^>]*data-says="([^"]*)"', news)
    return [(how, unescape(says)) for how, says in found]
