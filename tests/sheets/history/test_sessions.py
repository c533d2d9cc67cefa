"""Game sessions form by themselves, and the GM has the last word."""

import re
from datetime import UTC, datetime
from html import unescape

import pytest

from sheets.history import actions as history
from sheets.log.actions import notes
from tests.sheets.history.logs import (
    EVENING,
    FAILURE,
    game_sessions,
    in_zone,
    later,
    numbers,
    shown,
    study,
    wound,
)
from tests.table import everything, form_data, text


def roll_at(table, *times):
    return [table.roll("Climb", *FAILURE, now=time) for time in times]


def contents(table):
    return {each.number: list(each.entries().order_by("number")) for each in game_sessions(table)}


def test_the_first_roll_after_six_quiet_hours_starts_one(table):
    a, b, c = roll_at(table, EVENING, later(hours=6, seconds=-1), later(hours=12, seconds=-1))
    assert contents(table) == {1: [a, b], 2: [c]}


def test_an_evening_that_passes_midnight_stays_whole_in_the_campaigns_time(table):
    in_zone(table, "Asia/Tokyo")
    both = roll_at(table, later(hours=-5), later(hours=-3))
    assert contents(table) == {1: both}
    assert "Friday 7 March 2031, 23:00" in text(
        table.get(table.owner, "recap", *game_sessions(table))
    )
    assert "Sat 8 Mar 2031" in text(table.get(table.owner, "entry", both[1]))


@pytest.mark.parametrize(
    ("first", "second", "clock", "count"),
    [
        ((3, 29, 23, 0), (3, 30, 4, 30), ["05:30", "23:00"], 1),  # 5½ hours that look like 6½
        ((10, 25, 22, 0), (10, 26, 4, 30), ["04:30", "23:00"], 2),  # 6½ that look like 5½
    ],
)
def test_quiet_hours_are_real_hours_when_the_clocks_change(table, first, second, clock, count):
    in_zone(table, "Europe/London")
    roll_at(table, *(datetime(2031, *time, tzinfo=UTC) for time in (first, second)))
    assert len(game_sessions(table)) == count
    assert [
        x.small_print[:5] for x in table.get(table.gm, "history", kind="roll").context["lines"]
    ] == clock


def test_bookkeeping_and_training_between_evenings_are_downtime(table):
    [first] = roll_at(table, EVENING)
    at_the_table = wound(table, 3, now=later(hours=5))
    rest = wound(table, 9, now=later(hours=7))
    week = study(table, 6, 6, 6, now=later(days=2))
    [second] = roll_at(table, later(days=7))
    assert contents(table) == {1: [first, at_the_table], 2: [second]}
    assert set(numbers(rest, week)) < set(shown(table, session="downtime"))
    page = text(table.get(table.owner, "game-sessions"))
    assert page.index("Session 2") < page.index("Downtime Wren studied") < page.index("Session 1")


def test_the_gm_starts_and_ends_one(table):
    assert table.post(table.gm, "start-session").status_code == 302
    assert "under way already. End it first" in text(table.post(table.gm, "start-session"))
    wound(table, 3)
    assert "under way" in text(table.get(table.owner, "game-sessions"))
    assert table.post(table.gm, "end-session").status_code == 302
    assert "has ended already" in text(table.post(table.gm, "end-session"))
    wound(table, 9)
    table.roll("Climb", *FAILURE)
    kinds = [[entry.kind for entry in entries] for entries in contents(table).values()]
    assert kinds == [["session", "counter", "session"], ["roll"]]


def test_a_dialog_left_open_ends_no_later_game_session(table):
    table.act(history.start)
    stale = form_data(table.get(table.gm, "end-session"))
    table.act(history.end)
    table.act(history.start)
    assert "has changed since" in text(table.post(table.gm, "end-session", **stale))
    assert game_sessions(table)[1].last_entry is None
    table.post(table.gm, "end-session", **form_data(table.get(table.gm, "end-session")))
    assert game_sessions(table)[1].last_entry


def test_starting_one_closes_an_evening_that_nobody_ended(table):
    [old] = roll_at(table, EVENING)
    table.act(history.start, now=later(days=1))
    assert contents(table) == {1: [old], 2: table.entries("session")}


def test_a_title_is_given_and_taken_away(table):
    roll_at(table, EVENING)
    for title, name in {"The mill": "Session 1: The mill", "": "Session 1"}.items():
        table.post(table.gm, "title-session", *game_sessions(table), title=title)
        assert str(*game_sessions(table)) == name


def test_splitting_renumbers_later_ones_and_the_open_one_stays_open(table):
    a, b, c, d = roll_at(table, EVENING, later(hours=1), later(days=7), later(days=7, hours=1))
    for entry in b, d:
        table.post(table.gm, "split-session", entry)
    [e] = roll_at(table, later(days=7, hours=2))
    assert contents(table) == {1: [a], 2: [b], 3: [c], 4: [d, e]}
    assert game_sessions(table)[1].began == b.at


def test_what_cannot_be_split_or_merged_says_why(table):
    [first] = roll_at(table, EVENING)
    for entry in first, *table.entries("creation"):
        assert "other than its first" in text(table.post(table.gm, "split-session", entry))
    assert "none to join it to" in text(
        table.post(table.gm, "merge-session", *game_sessions(table))
    )


def test_merging_keeps_the_downtime_the_title_and_the_notes(table):
    [a] = roll_at(table, EVENING)
    rest = wound(table, 3, now=later(days=1))
    b, c = roll_at(table, later(days=2), later(days=3))
    second = game_sessions(table)[1]
    table.act(history.set_title, second, "The mill")
    table.act(notes.add_note, second, "We owe the miller")
    table.post(table.gm, "merge-session", second)
    assert contents(table) == {1: [a, rest, b], 2: [c]}
    page = text(table.get(table.owner, "recap", game_sessions(table)[0]))
    assert "Session 1: The mill" in page
    assert "We owe the miller" in page


def test_any_member_adds_a_note_and_its_writer_changes_it(table):
    roll_at(table, EVENING)
    [session] = game_sessions(table)
    table.post(table.other, "session-note", session, text="Rain")
    note = session.notes.get()
    data = form_data(table.get(table.other, "edit-note", note)) | {"text": "Sleet"}
    assert table.post(table.other, "edit-note", note, **data).url == session.get_absolute_url()
    assert "Sleet Otto" in text(table.get(table.owner, "recap", session))


def test_the_list_of_game_sessions_pages(table, monkeypatch):
    monkeypatch.setattr("sheets.history.views.timeline.PAGE", 2)
    roll_at(table, *(later(days=day) for day in range(3)))
    first = table.get(table.owner, "game-sessions").context
    second = table.get(table.owner, "game-sessions", before=first["older"]).context
    rows = [(each.session.number, len(gap)) for each, gap in first["cards"] + second["cards"]]
    assert rows == [(3, 0), (2, 0), (1, 0)]
    assert (first["opening"], len(second["opening_entries"])) == (False, 2)
    assert second["older"] is None


def listed(table):
    """The numbers of the game sessions in the list and in the charts."""
    in_list = table.get(table.owner, "game-sessions").context["cards"]
    found = [each.session.number for each, _ in in_list]
    assert list(table.get(table.owner, "charts").context["points"]) == found[::-1]
    return found


def test_one_in_which_nothing_stands_is_in_no_list(table):
    a, tap, b = roll_at(table, EVENING, later(days=2), later(days=7))
    table.undo(tap, now=later(days=7))
    assert listed(table) == [3, 1]
    first, _, third = game_sessions(table)
    assert "Session 3 →" in text(table.get(table.owner, "recap", first))
    table.post(table.gm, "merge-session", third)
    assert contents(table) == {1: [a, tap, b, *table.entries("undo")]}


def test_one_undone_tap_at_home_leaves_none_behind(table):
    table.undo(table.roll("Climb", *FAILURE, by=table.owner), by=table.owner)
    assert listed(table) == []


def test_a_title_or_a_note_keeps_an_empty_one_in_the_lists(table):
    *taps, _ = roll_at(table, EVENING, later(days=1), later(days=2))
    for tap in taps:
        table.undo(tap, now=later(days=2))
    first, second, _ = game_sessions(table)
    table.act(history.set_title, first, "All talk")
    table.act(notes.add_note, second, "We owe the miller")
    assert listed(table) == [3, 2, 1]


def test_each_stretch_of_downtime_opens_its_own_entries(table):
    stretches = [table.entries()]
    for week in range(2):
        roll_at(table, later(weeks=week))
        stretches += [[wound(table, hp, now=later(weeks=week, days=1)) for hp in (3, 9)]]
    roll_at(table, later(weeks=2))
    page = table.get(table.owner, "game-sessions").text
    links = re.findall(r'href="([^"]*)">Downtime: 2 entries', page)
    opened = [table.client(table.owner).get(unescape(link)).context["lines"] for link in links]
    assert [[line.number for line in each] for each in opened] == [
        numbers(*each) for each in reversed(stretches)
    ]


def test_the_links_of_a_merged_one_lead_to_the_one_that_it_joined(table):
    roll_at(table, *(later(days=day) for day in range(4)))
    first, second, third, fourth = game_sessions(table)
    table.post(table.gm, "merge-session", fourth)
    table.post(table.gm, "merge-session", third)
    for gone in third, fourth:
        assert table.get(table.owner, "recap", gone).url == second.get_absolute_url()
    assert table.get(table.owner, "recap", third, text="").url.endswith(f"/{second.pk}/?text=")
    table.post(table.owner, "session-note", fourth, text="Rain")
    assert second.notes.get().text == "Rain"
    table.post(table.gm, "merge-session", third)  # as a co-GM's page would, a moment too late
    assert game_sessions(table) == [first, second]


def test_merging_says_which_title_goes(table):
    roll_at(table, EVENING, later(days=1))
    first, second = game_sessions(table)
    table.act(history.set_title, second, "The mill")
    assert "goes" not in text(table.get(table.gm, "merge-session", second))
    table.act(history.set_title, first, "The ford")
    asked = text(table.get(table.gm, "merge-session", second))
    assert "It will be called “The ford”, and the title “The mill” goes." in asked


def test_ending_and_splitting_ask_first(table):
    table.roll("Climb", *FAILURE)
    entry = table.roll("Climb", *FAILURE)
    before = everything()
    for page, route, question in [
        (["game-sessions"], ["end-session"], "End this game session?"),
        (["entry", entry], ["split-session", entry], "Split the game session here?"),
    ]:
        assert f'hx-post="{table.url(*route)}"' not in table.get(table.gm, *page).text
        assert question in text(table.get(table.gm, *route))
    assert everything() == before


def test_practice_starts_none(table):
    practice = table.roll("Climb", *FAILURE, practice=True, now=EVENING)
    assert game_sessions(table) == []
    assert practice.number in shown(table, session="downtime")
