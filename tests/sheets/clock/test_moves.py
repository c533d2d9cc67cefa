"""Moving the clock, what days heal and cost, and taking a move back (W1, W4)."""

import pytest
from django.test import Client

from campaign import limits
from campaign.guards import fingerprint
from campaign.models import Campaign
from rules.clock import Unit
from sheets.characters.actions import editing
from sheets.clock.actions import moves
from sheets.files.audit import differences
from sheets.models import Counter, Mentor
from sheets.moments.notices import notices_for
from tests.forms import Page
from tests.sheets.clock.moving import guards, let_pass, now, part, start, told, undo
from tests.sheets.training.school import School, refusal
from tests.sheets.tv.test_tv import address
from tests.table import everything, fresh, text

RATES = {"healing": 1, "upkeep": 5}


@pytest.fixture
def party(table):
    """Wren has 9 of 11 HP and 30 coin, and Moss 1 of 20 and 7."""
    table.act(editing.set_counters, table.wren, {Counter.COIN: 30})
    table.moss = table.character("Moss", seat=table.other, hp=1, hp_max=20, coin=7)
    return table


def standing(table):
    return [(each.hp, each.coin) for each in table.campaign.characters.order_by("pk")]


def tap(table, amount, unit, at):
    return table.post(table.gm, "pass-time", amount=amount, unit=unit, shown=fingerprint(at))


@pytest.mark.parametrize("system", ["table", "pips"])
def test_a_turn_a_day_and_a_week_are_one_tap_and_one_entry_each(request, system):
    table, reached = request.getfixturevalue(system), []
    for move in (1, "turns"), (1, "days"), (7, "days"), (12, "turns"):
        assert tap(table, *move, now(table)).status_code == 302
        reached.append(now(table))
    assert reached == [(1, 1), (2, 0), (9, 0), (9, 12)]
    assert len(table.entries("clock")) == 4
    assert "Day 9 turn 12" in part(table, table.gm, "clock", "party")


def test_turns_begin_a_game_session_and_days_do_not(table):
    tap(table, 7, "days", now(table))
    assert not table.campaign.game_sessions.exists()
    tap(table, 1, "turns", now(table))
    assert table.campaign.game_sessions.get().first_entry == table.entries()[-1].number
    table.undo(table.entries()[-1])
    assert not table.campaign.game_sessions.exists()


def test_whoever_cannot_pay_is_told_and_so_is_the_gm(party):
    party.act(moves.set_rates, healing=0, upkeep=10)
    party.act(moves.pass_time, 7, Unit.DAYS)
    poor = "Moss could not pay their living costs."
    said = [[each.text for each in notices_for(fresh(seat))] for seat in (party.other, party.gm)]
    assert said == [[poor], [poor]]
    assert [each.text for each in notices_for(fresh(party.owner))] == [
        "Days pass. Wren: paid 10 coin."
    ]


def test_players_and_the_tv_see_the_day_only_once_the_clock_has_moved(table):
    display = address(table)

    def pages():
        routes = ("sheet", table.wren), ("party",), ("training",)
        return [*(table.get(table.owner, *route) for route in routes), Client().get(display)]

    roll = table.roll("Climb", 1)
    assert not any("Day 1" in text(page) for page in pages())
    assert "day 1" not in text(table.get(table.owner, "entry", roll))
    let_pass(table, 3)
    assert all("Day 4" in text(page) for page in pages())
    assert "day 1" in text(table.get(table.owner, "entry", roll))
    assert "day 4" in text(table.get(table.owner, "entry", table.roll("Climb", 1)))
    head, *rows = table.get(table.owner, "download-log").getvalue().decode().splitlines()
    assert (head[-4:], rows[-1][-2:]) == (",Day", ",4")


def test_the_preview_says_what_the_days_then_do_and_one_undo_takes_it_back(party):
    start(party, "Poison", 3, "days", whose=party.moss)
    before = everything()
    preview = text(party.get(party.gm, "pass-time", amount=14, **RATES))
    for said in "Wren +2 HP pays 10 coin", "Moss +14 HP cannot pay 10 coin", "Poison Moss ends":
        assert said in preview
    assert everything() == before
    move = let_pass(party, 14, **RATES)
    assert standing(party) == [(11, 20), (15, 7)]
    entry = text(party.get(party.gm, "entry", move))
    assert "Moss: “Poison” has ended. Could not pay: Moss." in entry
    assert told(party, party.owner) == [("news", "Days pass. Wren: healed 2 HP and paid 10 coin.")]
    undo(party, move)
    assert (now(party), standing(party)) == ((1, 0), [(9, 30), (1, 7)])
    assert told(party, party.owner) == told(party, party.other) == []
    assert not list(differences(fresh(party.campaign)))


def test_the_rates_are_kept_and_turns_neither_heal_nor_cost(party):
    let_pass(party, 6, **RATES)
    assert standing(party) == [(11, 30), (7, 7)]
    let_pass(party, 200, "turns")
    assert standing(party) == [(11, 30), (7, 7)]
    let_pass(party, 1)
    assert standing(party) == [(11, 25), (8, 2)]


def test_a_preview_that_was_left_open_does_not_bring_an_old_rate_back(party):
    party.act(moves.set_rates, healing=0, upkeep=1000)
    url = party.url("pass-time")
    left_open = Page(url, party.get(party.gm, "pass-time", amount=7).text)
    [form] = [each for each in left_open.forms() if each.action == url]
    party.act(moves.set_rates, healing=0, upkeep=5)
    again = party.client(party.gm).post(url, form.values)
    assert "what would happen has changed" in text(again)
    assert "Wren pays 5" in text(again)
    [form] = [each for each in Page(url, again.text).forms() if each.action == url]
    assert party.client(party.gm).post(url, form.values).status_code == 302
    assert (fresh(party.campaign).upkeep, fresh(party.wren).coin) == (5, 25)


def test_nothing_happens_to_those_left_out_dead_or_retired_and_nobody_heals_at_0(party):
    party.character("Fern", hp=0, hp_max=5, coin=5)
    for status in "dead", "retired":
        party.act(editing.set_status, party.character(status, hp=1, hp_max=5, coin=9), status)
    move = let_pass(party, 14, **RATES | {"upkeep": 2}, left_out=[party.moss.pk, "x", "9" * 30])
    assert standing(party) == [(11, 26), (1, 7), (0, 1), (1, 9), (1, 9)]
    assert "Moss" not in str(move.facts)


def test_days_that_would_do_something_wait_until_the_gm_has_seen_what(party):
    let_pass(party, 1, **RATES)
    assert "Moss +7 HP pays 5 coin" in text(tap(party, 7, "days", now(party)))
    seen = guards(party.get(party.gm, "pass-time", amount=7))
    party.act(editing.set_counters, party.moss, {Counter.COIN: 4})
    again = party.post(party.gm, "pass-time", amount=7, **seen)
    assert "No time has passed yet" in text(again)
    assert "cannot pay 5 coin" in text(again)
    assert now(party) == (2, 0)
    party.post(party.gm, "pass-time", amount=7, **guards(again))
    assert (now(party), standing(party)) == ((9, 0), [(11, 25), (9, 4)])


@pytest.mark.parametrize("unit", ["turns", "days"])
def test_a_move_made_twice_passes_once(table, unit):
    at = now(table)
    tap(table, 1, unit, at)
    before = everything()
    assert "The clock has moved since you saw it" in refusal(tap(table, 1, unit, at))
    assert everything() == before


@pytest.mark.parametrize(
    ("at", "amount", "unit"),
    [
        *(((1, 0), amount, "days") for amount in (0, -1, "soon", "", limits.DAYS_AT_ONCE + 1)),
        ((1, 0), limits.TURNS_AT_ONCE + 1, "turns"),
        ((1, 0), 1, "years"),
        ((limits.DAY, 0), 1, "days"),
        ((1, limits.TURN), 1, "turns"),
    ],
)
def test_a_move_that_is_mistyped_or_too_large_changes_nothing(table, at, amount, unit):
    Campaign.objects.filter(pk=table.campaign.pk).update(day=at[0], turn=at[1])
    before = everything()
    refusal(tap(table, amount, unit, now(table)))
    assert everything() == before


def test_the_largest_move_and_rates_keep_within_the_scales(party):
    party.character("Fern", hp=5, coin=limits.AMOUNT)
    before = standing(party)
    move = let_pass(party, limits.DAYS_AT_ONCE, healing=limits.HP, upkeep=limits.AMOUNT)
    assert standing(party) == [(11, 30), (20, 7), (limits.HP, limits.AMOUNT)]
    undo(party, move)
    assert standing(party) == before


def test_moves_are_undone_by_the_gm_newest_first_and_once(table):
    turns, days = let_pass(table, 5, "turns"), let_pass(table, 2)
    assert "Undo the later move first" in refusal(table.post(table.gm, "undo", turns))
    assert table.post(table.owner, "undo", days).status_code == 403
    undo(table, days)
    assert "undone that already" in refusal(table.post(table.gm, "undo", days))
    assert now(table) == (1, 5)
    undo(table, turns)
    assert now(table) == (1, 0)


def test_an_undo_keeps_what_was_won_and_lost_since_even_by_the_dead(party):
    move = let_pass(party, 7, **RATES)
    party.act(editing.set_counters, party.wren, {Counter.HP: 6, Counter.COIN: 100})
    party.act(editing.set_status, party.moss, "dead")
    undo(party, move)
    assert standing(party) == [(4, 105), (1, 7)]


def test_the_day_is_set_until_the_first_move_and_that_has_no_other_effect(party):
    torch = start(party, "Torch", 6, whose=party.wren)
    undo(party, let_pass(party, 1, **RATES))
    for day in 300, 7:
        assert party.post(party.gm, "set-day", day=day).status_code == 302
        assert (now(party), standing(party)) == ((day, 0), [(9, 30), (1, 7)])
        assert fresh(torch).span.left(now(party)) == 6
    for day in 0, limits.DAY + 1:
        refusal(party.post(party.gm, "set-day", day=day))
    move = let_pass(party, 1)
    assert standing(party) == [(10, 25), (2, 2)]
    assert "the day is settled" in refusal(party.post(party.gm, "set-day", day=2))
    undo(party, move)
    assert now(party) == (7, 0)
    assert not list(differences(fresh(party.campaign)))


def test_the_audit_notices_a_clock_that_the_log_does_not_lead_to(table):
    let_pass(table, 2)
    Campaign.objects.filter(pk=table.campaign.pk).update(turn=4)
    assert list(differences(fresh(table.campaign))) == [
        "The clock is at day 3, turn 4, and the log does not lead there."
    ]


def test_no_week_is_promised_with_a_teacher_who_has_gone(db):
    school, week = School(), {"amount": 7, "unit": "days"}
    school.start()
    assert "falls due" in text(school.get(school.gm, "pass-time", **week))
    Mentor.objects.update(retired=True)
    assert "falls due" not in text(school.get(school.gm, "pass-time", **week))
