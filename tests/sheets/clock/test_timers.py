"""Timers, and who is told of them (W2)."""

import pytest

from campaign import limits
from campaign.guards import fingerprint
from rules.clock import Unit
from sheets.characters.actions import editing
from sheets.clock.actions import timers
from sheets.models import Timer
from sheets.party.tonight import actions as tonight
from tests.sheets.clock.moving import let_pass, now, part, start, told, undo
from tests.sheets.history.logs import shown
from tests.sheets.training.school import refusal
from tests.table import fresh, text


def on_sheet(table):
    return part(table, table.owner, "time", "sheet", table.wren).partition("Start a timer")[2]


def left(table, timer):
    return fresh(timer).span.left(now(table))


def test_a_torch_counts_down_says_that_it_ended_and_comes_back_with_an_undo(table):
    start(table, "Torch", 6, whose=table.wren, by=table.owner)
    let_pass(table, 5, "turns")
    assert on_sheet(table) == " Torch 1 turn"
    assert "Torch 1 turn" in part(table, table.gm, "tonight", "party")
    assert told(table, table.owner) == []
    move = let_pass(table, 1, "turns")
    assert on_sheet(table) == " Torch ended"
    assert told(table, table.owner) == [("notice", "Wren: “Torch” has ended.")]
    assert told(table, table.gm) == [("news", "Wren: “Torch” has ended.")]
    assert told(table, table.other) == []
    assert move.number in shown(table, q="torch")
    undo(table, move)
    assert (on_sheet(table), told(table, table.owner)) == (" Torch 1 turn", [])
    let_pass(table, 1, "turns")
    let_pass(table, 1, "turns")
    assert on_sheet(table) == ""


def test_the_partys_is_on_every_sheet_and_one_in_turns_ends_with_its_day(table):
    start(table, "Lantern", 24, by=table.other)
    start(table, "Rations", 3, "days", by=table.other)
    let_pass(table, 1)
    assert on_sheet(table) == " Lantern ended Rations 2 days"
    assert told(table, table.owner) == [("news", "“Lantern” has ended.")]


def test_one_begun_on_an_undone_day_has_begun_at_the_time_returned_to(table):
    let_pass(table, 4, "turns")
    move = let_pass(table, 70)
    torch, ward = start(table, "Torch", 6), start(table, "Ward", 2, "days", secret=True)
    undo(table, move)
    let_pass(table, 1, "turns")
    assert (left(table, torch), left(table, ward)) == (5, 2)


def test_one_used_before_starts_with_a_tap_but_not_while_it_runs(table):
    torch = start(table, "Torch", 6)
    table.post(table.gm, "timer", torch, by=6)
    assert "Again: Torch 6 turns" in text(table.get(table.owner, "start-timer", table.wren))
    again = {"again": torch.pk, "character": table.wren.pk}
    assert table.post(table.owner, "start-timer", table.wren, **again).status_code == 302
    assert on_sheet(table) == " Torch 6 turns Torch 12 turns"
    twice = table.post(table.owner, "start-party-timer", name="torch", length=1, unit="days")
    assert "is running already" in refusal(twice)


def test_it_is_lengthened_once_for_a_form_and_cancelled_while_it_runs(table):
    torch = start(table, "Torch", 6, whose=table.wren)
    sent = [table.post(table.owner, "timer", torch, by=3, shown=fingerprint(0)) for _ in range(2)]
    assert ([each.status_code for each in sent], left(table, torch)) == ([302, 422], 9)
    refusal(table.post(table.owner, "timer", torch, by=limits.TURNS_AT_ONCE))
    assert table.post(table.owner, "cancel-timer", torch).status_code == 302
    assert "over already" in refusal(table.post(table.owner, "timer", torch, by=1))
    assert "over already" in refusal(table.post(table.owner, "cancel-timer", torch))
    assert "Torch" not in str(let_pass(table, 9, "turns").facts)
    assert told(table, table.owner) == []
    steps = [(entry.facts["step"], entry.facts["left"]) for entry in table.entries("timer")]
    assert steps == [("started", 6), ("lengthened", 9), ("cancelled", 9)]


def test_a_borrower_keeps_a_characters_timers_and_is_told_of_them(table):
    torch = {"name": "Torch", "length": 1, "unit": "turns", "character": table.wren.pk}
    refusal(table.post(table.other, "start-party-timer", **torch))
    table.act(tonight.lend, table.wren, table.other)
    start(table, "Torch", 1, whose=table.wren, by=table.other)
    let_pass(table, 1, "turns")
    assert ("notice", "Wren: “Torch” has ended.") in told(table, table.other)


def test_those_of_the_dead_end_unannounced(table):
    start(table, "Poison", 2, whose=table.wren)
    table.act(editing.set_status, table.wren, "dead")
    assert "Poison" not in str(let_pass(table, 2, "turns").facts)
    said = {"name": "Torch", "length": 1, "unit": "turns", "character": table.wren.pk}
    refusal(table.post(table.gm, "start-timer", table.wren, **said))


def test_there_is_a_limit_to_their_length_and_number(table):
    said = {"name": "Torch", "unit": "turns"}
    for length in 0, limits.TURNS_AT_ONCE + 1:
        refusal(table.post(table.owner, "start-party-timer", length=length, **said))
    for number in range(limits.TIMERS):
        table.act(timers.start, None, f"Candle {number}", 1, Unit.TURNS)
    full = table.post(table.owner, "start-party-timer", length=1, **said)
    assert "Cancel one first" in refusal(full)
    let_pass(table, 1, "turns")
    start(table, "Torch", 1)


def test_the_gms_own_rings_once_for_a_move_and_for_the_gm_alone(table):
    check = start(table, "Wandering check", 2, secret=True, repeats="on")
    let_pass(table, 1, "turns")
    assert "Wandering check 1 turn" in part(table, table.gm, "dice", "party")
    assert told(table, table.gm) == []
    let_pass(table, 6, "turns")
    assert "Wandering check now" in part(table, table.gm, "dice", "party")
    assert told(table, table.gm) == [("news", "It is time: “Wandering check”.")]
    assert told(table, table.owner) == []
    for route in "timer", "cancel-timer":
        assert table.post(table.owner, route, check, by=1).status_code == 404
    refusal(table.post(table.owner, "start-party-timer", again=check.pk))
    start(table, "Wandering check", 2, by=table.owner, repeats="on")  # no clash gives it away
    assert not Timer.objects.get().repeats
    assert [entry.facts.get("ended", []) for entry in table.entries("clock")] == [[], []]


@pytest.mark.parametrize("passed", [1, 3])
def test_lengthening_one_that_repeats_puts_its_next_ring_off(table, passed):
    check = start(table, "Wandering check", 3, secret=True, repeats="on")
    let_pass(table, passed, "turns")
    had = left(table, check)
    assert table.post(table.gm, "timer", check, by=1).status_code == 302
    assert left(table, check) == had + 1
