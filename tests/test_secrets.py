"""A secret is made two ways, and all that a player can fetch must be the same in both.

The addresses come from ROUTES, so a new page or download is covered once it is listed there.
The API is read with that player's token, and what Discord would be sent is compared too.
A crawl takes seconds, so a new secret joins the two pasts of a test that looks from the right seat.
"""

from itertools import product
from types import SimpleNamespace

import pytest
from django.urls import reverse
from django.utils import timezone

from campaign.models import Campaign
from rules import notation
from rules.clock import Unit
from sheets.characters.actions import editing
from sheets.clock.actions import moves, timers
from sheets.dice.actions import roll_dice
from sheets.gear import actions as gear
from sheets.growth import actions as growth
from sheets.history import actions as sessions
from sheets.house_rules import actions as house_rules
from sheets.log.actions import notes, undo
from sheets.models import Counter
from sheets.portraits import actions as portraits
from sheets.portraits import pictures
from sheets.rolling.actions import calls, rolls
from sheets.training.actions import courses, mentors, seeking
from sheets.training.terms import with_mentor
from tests.crawling import assert_same, both_ways
from tests.routes import furnish
from tests.table import Table, fresh, png

pytestmark = pytest.mark.slow

# The faces of an attempt that earns a mark, and of one that fails.
FALLS = {"letters": ([6, 6], [2]), "pips": ([1], [9]), "ticks": ([1], [90])}


@pytest.fixture(autouse=True)
def at_noon(time_machine):
    """Pages show the date, which must not change between the two pasts."""
    time_machine.move_to(timezone.now().replace(hour=12))


@pytest.fixture(autouse=True)
def one_seed(monkeypatch):
    """“Roll me one” would otherwise link to another character on every visit."""
    steady = SimpleNamespace(token_hex=lambda size: "5e" * size)
    monkeypatch.setattr("sheets.characters.views.creation.secrets", steady)


def open_any_growth(table):
    """Then a tick would show on every page."""
    if table.campaign.rules.growth:
        table.act(growth.open_growth)


def mentors_with_and_without_secrets(table):
    """Two writes: one of a hidden mentor and the GM's notes on known ones, and an empty one."""
    table.act(editing.edit, table.wren, guild="Ropers")
    ash = table.campaign.mentors.get()
    guild = {"name": "Birch", "guild": "Ropers", "shared": ["Climb"]}
    birch = table.act(mentors.write_down, None, {"Climb": 30}, **guild)

    def with_secrets(write):
        mentors.write_down(write, fresh(ash), {}, notes="Ash is the traitor")
        mentors.write_down(write, fresh(birch), {"Poison": 36}, notes="So is Birch")
        hidden = {"name": "Yew", "place": "The crypt", "guild": "Sextons", "shared": ["Climb"]}
        mentors.write_down(write, None, {"Climb": 36, "Necromancy": 30}, **hidden)

    return with_secrets, lambda write: None


@pytest.mark.parametrize("system", FALLS)
def test_nothing_tells_how_a_sealed_roll_fell_or_of_a_mentors_secrets(db, system):
    table = Table(system, **{"buy_rolls": True} if system == "letters" else {})
    things = furnish(table)
    table.act(editing.edit, table.wren, thief=True)
    table.act(editing.set_counters, table.wren, {Counter.XP: 500})
    open_any_growth(table)
    has_mentors = system != "pips"
    endings = mentors_with_and_without_secrets(table) if has_mentors else (None, None)

    def falling(faces, ending):
        def way(now):
            slip = table.roll("Climb", *faces, sealed=True, note=f"a slip, at {faces}", now=now)
            table.act(undo.undo, slip, now=now)
            table.act(
                calls.call,
                [fresh(table.wren)],
                "Climb",
                ask=False,
                sealed=True,
                dice=faces,
                now=now,
            )
            entry = table.roll("Swim", *faces, sealed=True, note=f"it fell {faces}", now=now)
            table.act(notes.add_note, entry, f"remember the {faces}", now=now)
            if ending:
                table.act(ending, now=now)

        return way

    one, other = both_ways(table, things, table.owner, *map(falling, FALLS[system], endings))
    assert not has_mentors or "Birch" in one[table.url("training"), False][2]
    assert "rolled in secret" in one[table.url("party"), True][2]
    assert "rolled in secret" in one[table.url("api:entries"), False][2]
    assert "Wren" in one[table.url("book"), False][2]
    assert "Session 1 has ended" in one["discord", "next day"]
    assert_same(one, other)


@pytest.mark.parametrize(
    "system", [pytest.param("letters", marks=pytest.mark.on_postgresql), "pips", "ticks"]
)
def test_nothing_tells_that_an_unannounced_roll_was_made(db, system):
    table = Table(
        system, announce_sealed=False, **{"buy_rolls": True} if system == "letters" else {}
    )
    things = furnish(table)
    table.act(editing.edit, table.wren, thief=True, scores={"STR": 9})
    table.act(editing.set_counters, table.wren, {Counter.XP: 500})
    open_any_growth(table)
    lucky, reached = FALLS[system][0], {}
    filters = ("q=trap", "q=Lurk", "result=undone", "kind=sealed", "kind=call", "session=downtime")
    searches = {
        f"{table.url(to)}?{query}" for to in ("history", "download-log") for query in filters
    }

    def in_secret(now):
        hidden = {"sealed": True, "now": now}
        slip = table.roll("Lurk", *lucky, note="a trap", **hidden)
        table.act(notes.add_note, table.undo(slip, why="a trap", now=now), "a trap", now=now)
        table.roll("Sense", *lucky, **hidden)
        call = table.act(calls.call, [fresh(table.wren)], "Smell", ask=False, dice=lucky, **hidden)
        table.act(notes.add_note, call, "a trap", now=now)
        table.act(calls.call_check, [fresh(table.wren)], "STR", ask=False, **hidden)
        for who in None, table.wren:
            table.act(roll_dice, who, notation.read("d6 trap"), note="a trap", **hidden)
        reached.update(Campaign.objects.values("last_entry", "revision").get(pk=table.campaign.pk))

    def only_the_gap(now):
        Campaign.objects.filter(pk=table.campaign.pk).update(**reached)

    def around(middle):
        def way(now):
            table.roll("Climb", *lucky, by=table.owner, now=now)
            table.act(editing.set_counters, table.wren, {Counter.HP: 2}, by=table.owner, now=now)
            middle(now)
            table.act(house_rules.set_rules, announce_sealed=True, now=now)

        return way

    ways = around(in_secret), around(only_the_gap)
    one, other = both_ways(table, things, table.owner, *ways, also=searches)
    assert ("Buy a roll" in one[table.url("sheet", table.wren), False][2]) == (system == "letters")
    assert "Climb" in one[reverse("tv", args=[fresh(table.campaign).tv_code]), False][2]
    assert "Climb" in one["discord", "at once"]
    # This page counts entries by their numbers, which a real log never skips. It is tested below.
    for seen, htmx in product((one, other), (False, True)):
        del seen[table.url("game-sessions"), htmx]
    assert_same(one, other)


@pytest.mark.on_postgresql
@pytest.mark.parametrize("playing", [True, False])
def test_an_unannounced_roll_is_in_no_list_of_game_sessions(db, playing):
    table = Table(announce_sealed=False)
    table.roll("Climb", 2)
    if not playing:
        table.act(sessions.end)

    def rolling(now):
        table.roll("Search", 2, sealed=True, now=now)

    def idle(now):
        with table.write(now=now):
            pass

    url = table.url("game-sessions")
    one, other = both_ways(table, {}, table.owner, rolling, idle, urls={url})
    assert_same(one, other)


@pytest.mark.on_postgresql
def test_the_comparison_notices_a_reveal(table):
    def falling(faces):
        return lambda now: table.act(
            rolls.reveal, table.roll("Climb", *faces, sealed=True, now=now), now=now
        )

    ways = map(falling, FALLS["letters"])
    apart = {table.url(name) for name in ("book", "api:entries")}
    apart.add(table.url("api:character", table.wren))
    one, other = both_ways(table, {}, table.other, *ways, urls={table.url("party"), *apart})
    assert one["discord", "at once"] != other["discord", "at once"]
    for url in apart:
        assert one[url, False][2] != other[url, False][2], url
    for url in table.url("party"), table.url("history"), table.url("sheet", table.wren):
        assert one[url, False] != other[url, False]
        assert one[url, True] != other[url, True]


@pytest.mark.on_postgresql
def test_nothing_tells_of_hidden_dice_private_notes_the_gms_own_or_anothers_request(table):
    things = furnish(table)
    table.act(portraits.set_picture, table.wren, pictures.clean(png()))
    history, log = table.url("history"), table.url("download-log")
    filters = ("q=ambush", "q=spy", "result=success", "result=failure", "kind=dice", "kind=timer")
    searches = {f"{url}?{query}" for url in (history, log) for query in filters}
    moss = table.character("Moss", seat=table.owner, guild="Ropers")
    yew, oak = (
        table.act(mentors.write_down, None, {skill: 30}, name=name, guild="Ropers", shared=[skill])
        for name, skill in (("Yew", "Climb"), ("Oak", "Search"))
    )

    def keeping(mentor, secret, typed, *faces):
        def way(now):
            table.act(editing.edit, table.wren, private_notes=secret, now=now)
            table.act(gear.retype, "gm", f"{secret} {typed}\nOrcs x{faces[0]}", now=now)
            table.act(gear.count, "gm", "Orcs", 1, now=now)
            for who in None, table.wren:
                roll = notation.read(typed)
                hidden = {"sealed": True, "note": secret, "dice": faces, "now": now}
                entry = table.act(roll_dice, who and fresh(who), roll, **hidden)
            table.act(undo.undo, entry, now=now)
            with table.write(table.owner, now=now) as write:
                courses.ask(write, with_mentor(fresh(moss), mentor.skills.get()), 2)
            # One past's timers ring and end as the time passes, and the other's do not.
            lasting = {"length": faces[0], "unit": Unit.TURNS, "secret": True, "now": now}
            table.act(timers.start, None, secret, repeats=True, **lasting)
            table.act(timers.lengthen, table.act(timers.start, None, typed, **lasting), 1, now=now)
            table.act(moves.pass_time, 6, Unit.TURNS, now=now)
            answered, _waiting = (
                table.act(seeking.seek, moss, skill, by=table.owner, now=now)
                for skill in (secret, typed)
            )
            table.act(seeking.answer, answered, word=secret, now=now)

        return way

    ways = (
        keeping(yew, "A spy", "d20 >= 9 ambush", 17),
        keeping(oak, "Loyal", "2d6 <= 3 rain", 4, 5),
    )
    one, other = both_ways(table, things, table.other, *ways, also=searches)
    assert "dice rolled in secret" in one[history, False][2]
    assert one[table.url("picture", table.wren), False][0] == 200
    assert "6 turns passed" in one[history, False][2]
    assert "training request" in one["discord", "at once"]
    assert_same(one, other)
