"""Ordinary dice, gear and coin in the log's filters, its download and the recaps."""

import csv

import pytest

from rules import notation
from sheets.dice.actions import reveal_dice, roll_dice
from sheets.gear import actions as gear
from sheets.history.recap import Recap
from tests.table import fresh, text


def throw(table, typed, *faces, **options):
    return table.act(roll_dice, table.wren, notation.read(typed), dice=faces, **options)


def found(table, query):
    page = table.client(table.other).get(table.url("history"), query)
    return [line.number for line in page.context["lines"]]


@pytest.mark.parametrize(
    ("label", "typed"), [("Épée", "éPÉE"), ("null", "nul"), ("Axe", "ax"), ("[true]", "[tr")]
)
def test_a_label_is_found_unless_it_is_hidden(table, label, typed):
    throw(table, "d6 rain", 1)
    shown, hidden = (throw(table, f"d6 {label}", 2, sealed=sealed) for sealed in (False, True))
    assert found(table, {"q": typed}) == [shown.number]
    reveal = table.act(reveal_dice, hidden)
    assert found(table, {"q": typed}) == [reveal.number, shown.number]


def test_gear_and_coin_are_found_by_their_words_and_by_both_sides(table):
    moss = table.character("Moss")
    added = table.act(gear.add, table.wren, "6 torches")
    given = table.act(gear.give, table.wren, "torches", moss, 2)
    paid = table.act(gear.pay, None, moss, 5, why="sold a torch")
    assert found(table, {"q": "Torch"}) == [paid.number, given.number, added.number]
    assert found(table, {"character": moss.pk, "kind": "handover"}) == [given.number]


def test_a_check_has_a_result_in_the_filter_and_the_download(table):
    typed = [("d20 >= 9", 9), ("d20 <= 9", 9), ("d20 >= 9", 8), ("d20 <= 9", 10), ("d20", 20)]
    numbers = [throw(table, *each).number for each in typed]
    assert found(table, {"result": "success"}) == [numbers[1], numbers[0]]
    assert found(table, {"result": "failure"}) == [numbers[3], numbers[2]]
    log = table.get(table.other, "download-log").getvalue().decode("utf-8-sig")
    results = [row["Result"] for row in csv.DictReader(log.splitlines()) if row["Kind"] == "Dice"]
    assert results == ["Success", "Success", "Failure", "Failure", ""]


def test_a_recap_counts_skills_alone_and_keeps_hidden_dice_to_itself(table):
    table.roll("Climb", 2)
    throw(table, "d20 >= 9", 20)
    hidden = throw(table, "d6", 1, sealed=True, note="an ambush")
    table.act(gear.pay, None, "party", 50)
    table.act(gear.pay, "party", table.wren, 20)
    session = table.campaign.game_sessions.get()
    recap = Recap(fresh(table.gm), session)
    assert [(score.rolls, score.successes) for score in recap.scores] == [(1, 0)]
    assert not recap.news
    assert "ambush" not in text(table.get(table.gm, "recap", session))
    table.act(reveal_dice, hidden)
    assert "“an ambush”" in text(table.get(table.other, "recap", session))


def test_a_roll_under_is_filtered_by_the_number_that_its_modifier_left(table):
    helped = throw(table, "d20 <= 9", 11, modifier=2)
    hindered = table.act(reveal_dice, throw(table, "d20 <= 9", 6, modifier=-4, sealed=True))
    assert found(table, {"result": "success"}) == [helped.number]
    assert found(table, {"result": "failure"}) == [hindered.number]
