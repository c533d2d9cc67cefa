"""Measures one database, and prints each figure beside its target."""

import resource
import socket
import sys
from dataclasses import dataclass, replace

from django.db import connection
from django.urls import reverse

from bench import MISSED, measures, phone, tables, west_marches
from bench.clients import HOST, Request, Server, serving
from bench.measures import Times
from campaign.backups import upgrading

ROUNDS = 60
SIZES = {"1,000": 1_000, "100,000": 100_000}
READING, WRITING = "reading floor", "writing floor"
LIVE_PAGES = ("sheet", "party page", "GM's screen", "log page")


@dataclass
class Report:
    missed: int = 0

    def times(self, name: str, times: Times) -> None:
        cost = f"{times.queries:3} queries {times.size:7,} bytes" if times.size else ""
        print(f"  {name:44} median {times.median:7.1f} ms   p95 {times.p95:7.1f} ms   {cost}")

    def all_times(self, found: dict[str, Times]) -> None:
        for name, times in found.items():
            self.times(name, times)

    def target(self, name: str, figure: float, limit: float, *, at_least: bool = False) -> None:
        met = figure >= limit if at_least else figure <= limit
        self.missed += not met
        bound = "at least" if at_least else "at most"
        print(f"  {'ok    ' if met else 'MISSED'} {name:70} {figure:7.2f}   {bound} {limit}")


def requests_for(table: tables.Table) -> dict[str, tuple[str, Request]]:
    character, base = table.party[0], table.campaign.get_absolute_url()
    player, gm = table.cookie(character.seat), table.cookie(table.gm)
    recap = table.campaign.game_sessions.latest("number").get_absolute_url()
    roll = (player, measures.roll(character))
    halfway = table.campaign.entries.count() // 2
    entries = f"/api/v1/campaigns/{table.campaign.pk}/entries?after={halfway}"
    return {
        "roll": roll,
        "sheet": (player, Request(character.get_absolute_url(), after=roll)),
        "party page": (player, Request(base, after=roll)),
        "GM's screen": (gm, Request(base, after=roll)),
        "log page": (player, Request(f"{base}history/", after=roll)),
        "recap": (player, Request(recap, after=roll)),
        "timeline": (player, Request(f"{base}sessions/", after=roll)),
        "records": (player, Request(f"{base}history/records/", after=roll)),
        "the fallen": (player, Request(f"{base}history/fallen/", after=roll)),
        "API entries": (table.token(character.seat), Request(entries, after=roll)),
    }


def floors() -> dict[str, tuple[str, Request]]:
    table = tables.seat_table(1)
    row, cookie = table.party[0].sheet_skills.earliest("pk"), table.cookie(table.gm)
    path = f"/floor/{table.campaign.pk}/{table.gm.pk}/{row.pk}/"
    write = (cookie, Request(path, {}))
    return {WRITING: write, READING: (cookie, Request(path, after=write))}


def pages(report: Report, server: Server) -> None:
    played = {size: tables.with_history(entries) for size, entries in SIZES.items()}
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")  # as autovacuum would have, over the years
    requests = floors()
    for size, table in played.items():
        requests |= {f"{name}, {size}": each for name, each in requests_for(table).items()}
    requests["a bystander"] = measures.bystander(played["1,000"], requests["roll, 1,000"])
    found = measures.in_turn(server, requests, ROUNDS)

    cold = {f"{READING}, beside those": requests[READING]}
    for name in LIVE_PAGES:
        cookie, request = requests[f"{name}, 1,000"]
        cold[f"{name}, empty caches"] = cookie, replace(request, is_cold=True)
    found |= measures.in_turn(server, cold, ROUNDS // 2)

    big = played["100,000"]
    history, player = f"{big.campaign.get_absolute_url()}history/", big.cookie(big.party[0].seat)
    roll = (player, measures.roll(big.party[0]))
    whole = {
        "charts, 100,000": (player, Request(f"{history}charts/", after=roll)),
        "search, common word, 100,000": (player, Request(f"{history}?q=bell", after=roll)),
        "search, no match, 100,000": (player, Request(f"{history}?q=dragon", after=roll)),
    }
    found |= measures.in_turn(server, whole, ROUNDS // 3)
    books = {
        f"the book, {size}": (
            each.cookie(each.gm),
            Request(reverse("book", args=[each.campaign.pk])),
        )
        for size, each in played.items()
    }
    found |= measures.in_turn(server, books, 2)
    report.all_times(found)

    def ratio(name: str, to: str) -> float:
        return found[name].median / found[to].median

    report.target(f"roll / {WRITING}", ratio("roll, 1,000", WRITING), 1.5)
    for name in LIVE_PAGES:
        report.target(f"{name} / {READING}", ratio(f"{name}, 1,000", READING), 4)
    for name in (f"{name}, empty caches" for name in LIVE_PAGES):
        report.target(f"{name} / {READING}", ratio(name, f"{READING}, beside those"), 8)
    report.target(f"a bystander / {READING}", ratio("a bystander", READING), 2.5)
    for name in requests_for(big):
        report.target(f"{name}, 100,000 / 1,000", ratio(f"{name}, 100,000", f"{name}, 1,000"), 1.2)
    for name in whole:
        report.target(f"{name} / {READING}", ratio(name, READING), 60)
    long_sheets(report, server)


def long_sheets(report: Report, server: Server) -> None:
    requests = floors()
    for size in 15, 60:
        asked = requests_for(tables.in_ticks(size))
        requests |= {f"{name}, {size} skills": asked[name] for name in ("roll", *LIVE_PAGES)}
    found = measures.in_turn(server, requests, ROUNDS)
    report.all_times(found)
    for name in "roll", *LIVE_PAGES:
        ratio = found[f"{name}, 60 skills"].median / found[f"{name}, 15 skills"].median
        report.target(f"Ticks: {name}, 60 skills / 15", ratio, 1.5)


def marches(report: Report, server: Server) -> None:
    sizes = {"6": west_marches.found(6, 10), "60": west_marches.found(60, 100)}
    asked = {size: west_marches.requests_for(table) for size, table in sizes.items()}
    requests = {f"{name}, {size}": each for size in sizes for name, each in asked[size].items()}
    found = measures.in_turn(server, requests, ROUNDS // 4)
    report.all_times(found)
    for name in asked["6"]:
        ratio = found[f"{name}, 60"].median / found[f"{name}, 6"].median
        report.target(f"{name}, 60 / 6", ratio, 1.5 if name in west_marches.FLAT else 12)


def live(report: Report, server: Server) -> None:
    floor = measures.in_turn(server, floors(), ROUNDS)[WRITING]
    table = tables.with_history(1_000)
    taps, six = measures.usual_taps(table), measures.six_pages(server, table)
    with serving() as other:
        found = {
            f"{name}{where}": measures.tap_to_last_page(tapped, table, six, request, ROUNDS // 2)
            for where, tapped in (("", server), (", in another process", other))
            for name, request in taps.items()
        }
    report.all_times({WRITING: floor, **found})
    for name, times in found.items():
        report.target(f"{name}: six pages / {WRITING}", times.median / floor.median, 8)


def feel(report: Report, server: Server) -> None:
    table = tables.with_history(1_000)
    character, site = table.party[0], f"http://{HOST}:{server.port}"
    sheet = phone.Sheet(site, character.get_absolute_url(), table.cookie(character.seat))
    with phone.chromium() as browser:
        visits = phone.first_visits(browser, sheet, 9)
        acknowledged, shown = phone.taps(browser, sheet, 20)
    report.times("a first visit", visits)
    report.times("a tap is acknowledged", acknowledged)
    report.times("a tap shows its result", shown)
    report.target("a first visit, in round trips", visits.median / phone.LAG, 7)
    report.target("a tap is acknowledged, in frames", acknowledged.median / phone.FRAME, 2)
    report.target("a tap shows its result, in round trips", shown.median / phone.LAG, 2)


def discord(report: Report) -> None:
    """Discord takes each call and never answers. Both tables roll, and one posts every roll."""
    pair = {"roll": tables.seat_table(1), "roll, Discord hanging": tables.seat_table(1)}
    tables.post_everything(pair["roll, Discord hanging"])
    rolls = {
        name: (t.cookie(t.party[0].seat), measures.roll(t.party[0])) for name, t in pair.items()
    }
    with socket.create_server((HOST, 0)) as silent:
        silent.settimeout(20)
        with serving(SKILLBOOK_DISCORD_API=f"http://{HOST}:{silent.getsockname()[1]}") as server:
            measures.in_turn(server, rolls, 1)
            with silent.accept()[0]:
                found = measures.in_turn(server, rolls, 2 * ROUNDS)
    report.all_times(found)
    plain, posting = (times.median for times in found.values())
    report.target("roll, Discord hanging / roll", posting / plain, 1.1)


def crowd(report: Report, server: Server) -> None:
    hundred = [tables.seat_table(5) for _ in range(100)]
    character = hundred[0].party[0]
    alone = {"roll": (hundred[0].cookie(character.seat), measures.roll(character))}
    idle = measures.in_turn(server, alone, ROUNDS)["roll"]
    opened = [measures.six_pages(server, table) for table in hundred]
    starting = measures.crowd(server, hundred, opened, seconds=50)
    for table, six in zip(hundred, opened, strict=True):
        measures.tap(server, table, six)
        measures.caught_up(table, six)
    playing = measures.crowd(server, hundred, opened, seconds=50)
    report.times("roll, idle", idle)
    report.times("roll, 100 tables starting", starting.times)
    report.times("roll, 100 tables in play", playing.times)
    report.target("100 tables: errors", starting.errors + playing.errors, 0)
    report.target("100 tables starting: a roll's p95 / idle", starting.times.p95 / idle.median, 5)
    report.target("100 tables in play: a roll's p95 / idle", playing.times.p95 / idle.median, 5)
    report.target("100 tables: megabytes", max(starting.megabytes, playing.megabytes), 200)


def workers(report: Report) -> None:
    eight, rates = [tables.seat_table(5) for _ in range(8)], []
    for count in (1, 2):
        with serving(count) as server:
            rate, still_live = measures.rolls_a_second(server, eight, seconds=10)
        print(f"  --workers {count}: {rate:.0f} rolls a second")
        report.target(f"--workers {count}: pages that fell behind", not still_live, 0)
        rates.append(rate)
    report.target("rolls a second, two processes / one", rates[1] / rates[0], 1.6, at_least=True)


def main() -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8192), most_files))
    wanted, report = sys.argv[1:], Report()
    upgrading.prepare()
    for part in (pages, marches, live, feel, crowd):
        if part.__name__ in wanted:
            print(f"{connection.display_name}: {part.__name__}", flush=True)
            with serving() as server:
                part(report, server)
    if "discord" in wanted:
        print(f"{connection.display_name}: discord", flush=True)
        discord(report)
    if "workers" in wanted and connection.vendor == "postgresql":
        print(f"{connection.display_name}: workers", flush=True)
        workers(report)
    sys.exit(MISSED if report.missed else 0)
