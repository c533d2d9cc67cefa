"""Other dice and other words (L1, L7, P6, P7)."""

from collections import Counter
from random import Random
from statistics import mean, median

import pytest

from rules.dice import RandomDice, TypedDice
from rules.forecast import Way
from rules.ladder import rating_word
from rules.letters import Letters
from rules.letters.house import LettersHouse
from rules.pips import Pips
from rules.pips.house import PipsHouse
from rules.refusal import Refusal
from rules.systems import SYSTEMS, rules_of
from rules.training import Teacher
from tests.homebrew import GERMAN, random_house_rules, rungs

UNEVEN = Letters(LettersHouse.from_json({"rungs": rungs(GERMAN), "target": 4}))
ON_A_D6 = Pips(PipsHouse(pip_die=6, tallies_per_pip=3, double_twelve=True))


@pytest.mark.parametrize("system", SYSTEMS)
def test_any_rules_can_read_draw_and_explain_every_value(system):
    for seed in range(25):
        rules = rules_of(system, random_house_rules(system, Random(seed)))
        for value in range(rules.top + 1):
            assert rules.parse(rules.label(value)) == value
            assert rules.grade_start(value) <= value < rules.next_grade(value)
            assert rules.drawing(value)["grade"] == rules.grade(value)
        assert rules.growth or rules.grades[-1] == rules.top
        assert rules.grades[-1] <= rules.top <= rules.highest <= 200
        faces, modifier = rules.lucky_roll(rules.sample)
        lucky = rules.attempt(rules.sample, TypedDice(map(str, faces)), skill="", modifier=modifier)
        assert (lucky.success, lucky.earned) == (True, rules.grows_by_use)


def test_a_rating_may_be_typed_without_its_accents_unless_two_are_then_alike():
    words = ["TÖLPEL", "KÖNNER", "SCHON", "SCHÖN", "PÉCHÉ", "PÊCHE", "MYTHOS"]
    ladder = [[word, dice] for word, (_, dice) in zip(words, rungs(GERMAN), strict=True)]
    rules = Letters(LettersHouse.from_json({"rungs": ladder}))
    read = [rules.label(rules.parse(text)) for text in ("tolpel", "Tolpel+kon", "schon", "pêche")]
    assert read == ["TÖLPEL", "TÖLPEL+KÖN", "SCHON", "PÊCHE"]
    assert rules.label(rules.parse("Toelpel+koen")) == "TÖLPEL+KÖN"
    with pytest.raises(Refusal, match="is not a rating"):
        rules.parse("peche")


@pytest.mark.parametrize("rules", [UNEVEN, ON_A_D6])
def test_the_odds_agree_with_a_simulation(rules):
    dice = RandomDice(Random(1))
    for value in rules.grades:
        rolls = [rules.attempt(value, dice, skill="") for _ in range(4000)]
        odds = rules.forecast.odds(value)
        assert mean(r.success for r in rolls) == pytest.approx(odds.success, abs=0.025)
        assert mean(r.earned for r in rolls) == pytest.approx(odds.improvement, abs=0.015)


@pytest.mark.parametrize(("rules", "marks"), [(UNEVEN, len("LEHRLING")), (ON_A_D6, 3)])
def test_the_pace_agrees_with_a_simulation(rules, marks):
    dice, goal = RandomDice(Random(2)), rules.forecast.goals()[0]

    def attempts_needed():
        value, attempts = goal.value, 0
        while rules.rank(value) == rules.rank(goal.value):
            value, attempts = value + rules.attempt(value, dice, skill="").earned, attempts + 1
        assert value == goal.value + marks
        return attempts

    played = sorted(attempts_needed() for _ in range(400))
    assert mean(played) == pytest.approx(rules.forecast.mean_to_next(goal.value), rel=0.06)
    assert Way("", rules.forecast).pace(goal, 1) == pytest.approx(
        (played[40], median(played), played[360]), rel=0.15
    )


def test_the_wager_agrees_with_a_simulation_on_an_uneven_ladder():
    dice, training, start = RandomDice(Random(3)), UNEVEN.training, UNEVEN.parse("LAIE+L")
    teacher, ends = Teacher(UNEVEN.parse("MEISTER")), Counter()
    for _ in range(4000):
        value, left, ending = start, 4, ""
        while not ending:
            week = training.week(value, teacher, left, dice, ("", ""))
            value, left, ending = week.value, left - 1, week.ending
        ends.update(better=value > start, unable=ending == "unable")
        ends.update(new_rating=value >= UNEVEN.parse("LEHRLING"))
    wager = training.wager(start, teacher, 4)
    for outcome, times in ends.items():
        assert times / 4000 == pytest.approx(getattr(wager, outcome), abs=0.025), outcome


def test_a_word_has_three_to_twelve_letters():
    assert [rating_word(word) for word in ("Ass", "großmeister", "Überwältiger")] == [
        *("ASS", "GROßMEISTER", "ÜBERWÄLTIGER")
    ]
    for word in "As", "Überwältigend", "R2D2":
        with pytest.raises(Refusal, match="3 to 12 letters"):
            rating_word(word)


def test_pips_are_written_for_the_campaigns_own_die():
    assert [ON_A_D6.parse(text) for text in ("2 in 6", "2-in-6", "2/6", "2+2")] == [3, 3, 3, 5]
    for text, cause in {"2/12": "another die", "7": "1 to 6 pips", "2+3": "2 at most"}.items():
        with pytest.raises(Refusal, match=cause):
            ON_A_D6.parse(text)


def test_the_base_is_half_the_die_at_most():
    with pytest.raises(Refusal, match="On a d6, a skill starts with 3 pips at most"):
        PipsHouse(pip_die=6, base_pips=4)
