from fractions import Fraction
from random import Random
from statistics import mean, median

import pytest

from rules.dice import Dice, RandomDice
from rules.forecast import Goal, Way
from rules.letters import Letters
from rules.letters.house import LettersHouse
from rules.odds import totals
from rules.pace import pace
from rules.pips import Pips
from rules.pips.house import PipsHouse

LETTERS = Letters()
GENEROUS = Letters(LettersHouse(max_on_attempt=True))


@pytest.mark.parametrize(
    ("rating", "dice", "success", "maximum", "plain", "generous"),
    [
        ("UNABLE", "d4", "0", "1/4", None, None),
        ("ROOKIE", "d6", "1/3", "1/6", 108, 27),
        ("NOVICE", "d8", "1/2", "1/8", 96, 32),
        ("VERSED", "d10", "3/5", "1/10", 100, 37.5),
        ("EXPERT", "d12", "2/3", "1/12", 108, 43.2),
        ("MASTER", "2d6", "5/6", "1/36", 259.2, 117.8),
        ("LEGEND", "3d6", "53/54", "1/216", None, None),
    ],
)
def test_the_letters_table(rating, dice, success, maximum, plain, generous):
    value = LETTERS.parse(rating)
    assert LETTERS.to_roll(value) == dice
    assert LETTERS.forecast.odds(value).success == LETTERS.chance(value) == Fraction(success)
    assert LETTERS.forecast.odds(value).lucky == Fraction(maximum)
    means = [rules.forecast.mean_to_next(value) for rules in (LETTERS, GENEROUS)]
    assert [each and round(float(each), 1) for each in means] == [plain, generous]


def test_success_rises_at_every_step_of_the_long_ladder():
    rules = Letters(LettersHouse(ladder="long"))
    chances = [rules.forecast.odds(value).success for value in rules.grades]
    assert len(chances) == 12
    assert chances == sorted(set(chances))


@pytest.mark.parametrize("text", ["d2", "d7", "2d6", "4d3", "6d20"])
def test_the_quick_chance_agrees_with_icepool(text):
    dice = Dice.parse(text)
    for target in range(-15, 26):
        assert dice.chance_of(target) == totals(dice).probability(">=", target)


@pytest.mark.parametrize(
    ("rules", "label", "modifier"),
    [
        (LETTERS, "ROOKIE", 0),
        (LETTERS, "UNABLE", 1),
        (GENEROUS, "NOVICE", -2),
        (GENEROUS, "MASTER", 0),
        (Pips(), "4", 1),
        (Pips(PipsHouse(double_twelve=True)), "11", 1),
    ],
)
def test_chances_match_a_simulation(rules, label, modifier):
    dice, value = RandomDice(Random(1)), rules.parse(label)
    rolls = [rules.attempt(value, dice, skill="", modifier=modifier) for _ in range(20_000)]
    assert mean(r.success for r in rolls) == pytest.approx(rules.chance(value, modifier), abs=0.008)
    assert mean(r.earned for r in rolls) == pytest.approx(rules.expected(value, modifier), rel=0.1)


@pytest.mark.parametrize("rules", [LETTERS, GENEROUS, Pips()])
def test_pace_matches_a_simulation(rules):
    dice, goal = RandomDice(Random(2)), rules.next_grade(rules.untrained)

    def sessions_needed():
        value, attempts = rules.untrained, 0
        while value < goal:
            value += rules.attempt(value, dice, skill="").earned
            attempts += 1
        return -(-attempts // 4)

    played = sorted(sessions_needed() for _ in range(1000))
    worked_out = Way("", rules.forecast).pace(
        Goal("", rules.untrained, rules.next_grade(rules.untrained)), 4
    )
    assert worked_out == pytest.approx((played[100], median(played), played[900]), abs=1.5)


def test_what_never_comes_has_no_pace():
    assert pace(LETTERS.forecast.odds(0), 6, 4) is None


def test_a_pip_takes_sixty_rolls():
    assert Pips().forecast.mean_to_next(0) == 60


def test_a_switch_says_its_effect_in_figures():
    said = LETTERS.effects()["max_on_attempt"]
    assert "a ROOKIE reaches NOVICE in about 27 attempts instead of 108" in said
