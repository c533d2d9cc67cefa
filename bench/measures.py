"""The measurements themselves. Times are in milliseconds."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from http.client import HTTPException
from random import Random
from statistics import median, quantiles
from typing import NamedTuple

from django.core.cache import cache
from django.db import connection
from django.db.models import F
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from bench.clients import Browser, OpenPage, Request, Server, signed_in
from bench.tables import SKILLS, Table
from campaign.models import Campaign, Seat
from campaign.redrawing.catching_up import drawn_for
from campaign.writing.writes import begin_write
from sheets.gear import actions as gear
from sheets.models import Character

WARM_UP = 5


@dataclass
class Times:
    each: list[float] = field(default_factory=list)
    size: int | None = None
    queries: int | None = None

    @property
    def median(self) -> float:
        return median(self.each)

    @property
    def p95(self) -> float:
        return quantiles(self.each, n=20, method="inclusive")[-1]


def roll(character: Character) -> Request:
    sheet = character.get_absolute_url()
    return Request(f"{sheet}roll/", {"skill": SKILLS[0], "modifier": "0", "next": sheet})


def in_turn(
    server: Server, requests: dict[str, tuple[str, Request]], rounds: int
) -> dict[str, Times]:
    """Each round sends every request once, in a new order, so that noise falls on all alike."""
    browsers = {name: Browser(server.port, cookie) for name, (cookie, _) in requests.items()}
    found, random = {name: Times() for name in requests}, Random(1)
    for number in range(WARM_UP + rounds):
        for name in random.sample(list(requests), len(requests)):
            prepare(server, requests[name][1])
            took, found[name].size = browsers[name].timed(requests[name][1])
            if number >= WARM_UP:
                found[name].each.append(took)
    for name, (cookie, request) in requests.items():
        if request.form is None:
            count_queries(cookie, request)  # which fills this process's cache, as the server's is
        prepare(server, request)
        found[name].queries = count_queries(cookie, request)
    return found


def prepare(server: Server, request: Request) -> None:
    if request.reset:
        request.reset()
    if request.after:
        cookie, write = request.after
        Browser(server.port, cookie).timed(write)
    if request.is_cold:
        Browser(server.port, "").send("/forget/")
        cache.clear()


def count_queries(cookie: str, request: Request) -> int:
    """In this process, so that counting does not slow the server."""
    client, body = Client(SERVER_NAME="localhost", headers=signed_in(cookie)), request.body()
    headers = request.headers()
    with CaptureQueriesContext(connection) as queries:
        if body is None:
            client.get(request.path, headers=headers)
        else:
            client.post(request.path, body, headers={"HX-Request": "true"})
    return sum(query["sql"].split()[0] not in ("BEGIN", "COMMIT") for query in queries)


def six_pages(server: Server, table: Table) -> list[OpenPage]:
    """Five players' sheets, and the GM's screen."""
    pages = [(each.seat, each.get_absolute_url()) for each in table.party[:5]]
    pages.append((table.gm, table.campaign.get_absolute_url()))
    return [OpenPage(server.port, table.cookie(seat), path) for seat, path in pages]


def caught_up(table: Table, pages: list[OpenPage]) -> bool:
    table.campaign.refresh_from_db()
    return all(page.reaches(table.campaign.revision) and not page.error for page in pages)


def bystander(table: Table, write: tuple[str, Request]) -> tuple[str, Request]:
    """Another player's sheet asks for what it has missed, which is that write."""
    character = table.party[1]

    def behind() -> dict[str, str]:
        seat = Seat.objects.get(characters=character)
        revision = str(seat.campaign.revision - 1)
        return {
            "HX-Request": "true",
            "Skillbook-Revision": revision,
            "Skillbook-Drawn": drawn_for(seat),
        }

    request = Request(character.get_absolute_url(), after=write, headers=behind)
    return table.cookie(character.seat), request


def usual_taps(table: Table) -> dict[str, Request]:
    character, campaign = table.party[0], table.campaign
    with begin_write(table.gm) as write:
        gear.retype(write, character, "Sword d20+1 d8\nTorches x6\nRope\nArrows 900/900")

    def lapse() -> None:
        over = {"playing_until": timezone.now(), "revision": F("revision") + 1}
        Campaign.objects.filter(pk=campaign.pk).update(**over)

    def url(route: str) -> str:
        return reverse(route, args=[campaign.pk, character.pk])

    return {
        "a roll": roll(character),
        "an evening's first roll": replace(roll(character), reset=lapse),
        "an HP tap": Request(url("step-hp"), {"amount": "-1"}),
        "a gear tap": Request(url("count-gear"), {"less": "Arrows"}),
    }


def tap_to_last_page(
    server: Server, table: Table, pages: list[OpenPage], request: Request, taps: int
) -> Times:
    """The server that is tapped need not be the one that has the pages."""
    phone, found = Browser(server.port, pages[0].browser.cookie), Times()
    for number in range(WARM_UP + taps):
        prepare(server, request)
        caught_up(table, pages)
        time.sleep(0.03 + number % 10 / 100)  # so that taps fall all through the watcher's tick
        began = time.perf_counter()
        phone.timed(request)
        if not all(page.reaches(table.campaign.revision + 1) for page in pages):
            raise TimeoutError("A page never got the tap.")
        if number >= WARM_UP:
            found.each.append(1000 * (max(page.drawn_at for page in pages) - began))
    return found


def tap(server: Server, table: Table, pages: list[OpenPage]) -> float | None:
    """None if the roll failed."""
    try:
        return Browser(server.port, pages[0].browser.cookie).timed(roll(table.party[0]))[0]
    except (OSError, HTTPException):
        return None


class Crowd(NamedTuple):
    times: Times
    errors: int
    megabytes: float


def crowd(server: Server, tables: list[Table], pages: list[list[OpenPage]], seconds: int) -> Crowd:
    """Three rolls a second, at random moments and tables."""
    random, began = Random(1), time.perf_counter()
    taps, most = [], server.megabytes()
    with ThreadPoolExecutor(16) as pool:
        for moment in sorted(random.uniform(0, seconds) for _ in range(3 * seconds)):
            time.sleep(max(began + moment - time.perf_counter(), 0))
            at = random.randrange(len(tables))
            taps.append(pool.submit(tap, server, tables[at], pages[at]))
            most = max(most, server.megabytes())
    times = [took for each in taps if (took := each.result())]
    behind = sum(not caught_up(*pair) for pair in zip(tables, pages, strict=True))
    return Crowd(Times(times), len(taps) - len(times) + behind, most)


def rolls_a_second(server: Server, tables: list[Table], seconds: int) -> tuple[float, bool]:
    """One client at each table, flat out. Then: do pages open on any process get a roll?"""
    cookies = [table.cookie(table.party[0].seat) for table in tables]

    def roll_once(at: int) -> None:
        Browser(server.port, cookies[at]).timed(roll(tables[at].party[0]))

    def flat_out(at: int, length: int) -> int:
        ends, made = time.perf_counter() + length, 0
        while time.perf_counter() < ends:
            # A new connection now and then, so that chance does not pin all to one process.
            phone = Browser(server.port, cookies[at])
            made += len([phone.timed(roll(tables[at].party[0])) for _ in range(5)])
        return made

    with ThreadPoolExecutor(len(tables)) as pool:
        list(pool.map(lambda at: flat_out(at, 4), range(len(tables))))
        began = time.perf_counter()
        made = sum(pool.map(lambda at: flat_out(at, seconds), range(len(tables))))
        rate = made / (time.perf_counter() - began)
        pages = list(pool.map(lambda table: six_pages(server, table), tables[:3]))
        list(pool.map(roll_once, range(3)))
    return rate, all(caught_up(*pair) for pair in zip(tables, pages, strict=False))
