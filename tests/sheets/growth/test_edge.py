"""Boons, banes, degrees and the modifier of a percentile roll."""

import pytest

from rules.terms import Degree, Terms
from sheets.characters.actions import editing
from sheets.log.events import event_of
from sheets.rolling.actions import calls, rolls
from tests.forms import Page
from tests.table import fresh, text


def test_a_call_adds_its_edge_to_the_players_and_may_need_a_degree(table):
    asked = {"skill": "Climb", "characters": table.wren.pk, "how": "open", "ask": "yes"}
    table.post(table.gm, "everyone-rolls", **asked, edge=-1, needs="hard", modifier=-10)
    assert "1 bane hard" in text(table.get(table.owner, "sheet", table.wren))
    table.post(table.owner, "roll", table.wren, skill="Climb", edge=2, real="on", faces="78 1")
    rolled = event_of(table.entries()[-1])
    assert (rolled.terms, rolled.set_aside) == (Terms(1, Degree.HARD), (78,))
    assert (rolled.throws[0].total, rolled.success, rolled.degree) == (18, False, "failure")


def test_a_sealed_roll_keeps_its_edge_and_degree(table):
    terms = {"ask": False, "sealed": True, "terms": Terms(-1), "dice": [3, 2]}
    table.act(calls.call, [fresh(table.wren)], "Climb", **terms)
    shown = event_of(table.act(rolls.reveal, table.entries("sealed")[0]))
    assert (shown.degree, shown.set_aside, table.sheet()["Climb"]) == ("success", (3,), "45*")


@pytest.mark.parametrize("sent", [{"throw": "STR: d100 <= 50"}, {"skill": "2d6"}])
def test_other_dice_are_not_rolled_with_an_edge_that_they_would_drop(table, sent):
    response = table.post(table.owner, "roll", table.wren, edge=1, **sent)
    assert "Only a skill is rolled with 1 boon" in text(response)
    assert not table.entries("dice")


def test_the_modifier_reaches_a_hundred_and_scores_roll_the_same_die(table):
    table.post(table.owner, "roll", table.wren, skill="Climb", modifier=-100)
    assert event_of(table.entries()[-1]).modifier == -100
    assert (
        table.post(table.owner, "roll", table.wren, skill="Climb", modifier=101).status_code == 422
    )
    table.act(editing.edit, table.wren, scores={"STR": 55})
    assert "STR: d100 ≤ 55" in table.get(table.owner, "sheet", table.wren).text


@pytest.mark.parametrize("sent", [{}, {"edge": ""}, {"edge": "4"}, {"edge": "-1"}])
@pytest.mark.parametrize("route", ["everyone-rolls", "roll"])
def test_a_refused_roll_comes_back_with_no_edge_that_nobody_chose(table, route, sent):
    who = [table.wren] if route == "roll" else []
    asked = {"skill": "Climb", "characters": table.wren.pk, "how": "open", "modifier": "2o"}
    refused = table.post(table.gm, route, *who, **asked, **sent)
    assert refused.status_code == 422
    shown = {
        each for form in Page("", refused.text).forms() for each in form.values.get("edge", ())
    }
    assert shown == {"-1" if sent.get("edge") == "-1" else "0"}
