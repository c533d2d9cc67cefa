"""Game sessions form by themselves, and the GM has the last word."""

from datetime import UTC, datetime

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
from tests.table import form_data, text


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
    assert "Downtime: 3 entries Session 1" in text(table.get(table.owner, "game-sessions"))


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
    monkeypatch.setattr("sheets.history.views.sessions.PAGE", 2)
    roll_at(table, *(later(days=day) for day in range(3)))
    first = table.get(table.owner, "game-sessions").context
    second = table.get(table.owner, "game-sessions", before=first["older"]).context
    rows = [(each.number, *lengths) for each, *lengths in first["sessions"] + second["sessions"]]
    assert rows == [(3, 1, 0), (2, 1, 0), (1, 1, 2)]
    assert second["older"] is None
