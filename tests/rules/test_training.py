"""The wager is exact: it gives the printed risks, and real weeks fall as it says."""

from itertools import pairwise
from math import sqrt
from random import Random

import pytest

from rules.dice import RandomDice
from rules.letters import Letters
from rules.letters.house import LettersHouse
from rules.training import Outlook, Teacher
from rules.words import percent

RULES = Letters()
TEACHERS = ("VERSED", "EXPERT", "MASTER", "LEGEND")
RISKS = {
    "ROOKIE": ("42.2%", "46.6%", "59.8%", "72.4%"),
    "ROOKIE+N": ("17.3%", "21.7%", "35.6%", "52.0%"),
    "ROOKIE+NOV": ("2.6%", "3.9%", "9.5%", "18.3%"),
}
COURSES = 3000


@pytest.mark.parametrize("student", RISKS)
def test_the_risk_of_dropping_to_unable_in_four_weeks(student):
    wagers = [
        RULES.training.wager(RULES.parse(student), Teacher(RULES.parse(t)), 4) for t in TEACHERS
    ]
    assert tuple(percent(each.unable, 1) for each in wagers) == RISKS[student]


def play(rules, student, teacher, weeks, dice):
    """The student's value before a course, and after each of its weeks."""
    values = [student]
    for left in range(weeks, 0, -1):
        rolled = rules.training.week(values[-1], teacher, left, dice, ("", ""))
        values.append(rolled.value)
        if rolled.ending:
            return values
    pytest.fail("The course outlasted its weeks.")


@pytest.mark.parametrize(
    ("student", "teacher", "weeks", "house"),
    [
        ("ROOKIE", "MASTER", 4, {}),
        ("UNABLE+RO", "LEGEND", 6, {}),
        ("NOVICE+VERS", "EXPERT", 5, {}),
        ("EXPERT", "LEGEND", 3, {"training_target": 6}),
        ("ROOKIE+N", "LEGEND", 6, {"unable_bars_training": False}),
        ("ROOKIE+N", "LEGEND", 4, {"training_can_demote": False}),
        ("ROOKIE", "LEGEND", 3, {"teacher_skill": True}),
        ("TAUGHT", "SAVANT", 4, {"ladder": "long"}),
    ],
)
def test_real_weeks_fall_as_the_wager_says(student, teacher, weeks, house):
    rules, dice = Letters(LettersHouse(**house)), RandomDice(Random(1))
    start, teacher = rules.parse(student), Teacher(rules.parse(teacher))
    played = [play(rules, start, teacher, weeks, dice) for _ in range(COURSES)]
    ends = [values[-1] for values in played]
    counts = {
        "better": sum(end > start for end in ends),
        "same": ends.count(start),
        "worse": sum(end < start for end in ends),
        "new_rating": sum(end // 6 > start // 6 for end in ends),
        "lost_rating": sum(end // 6 < start // 6 for end in ends),
        "unable": sum(any(b < 6 <= a for a, b in pairwise(values)) for values in played),
    }
    exact = rules.training.wager(start, teacher, weeks)
    for outcome, count in counts.items():
        chance = getattr(exact, outcome)
        assert abs(count / COURSES - chance) <= 4 * sqrt(chance * (1 - chance) / COURSES), outcome
    assert exact.better + exact.same + exact.worse == 1
    assert exact.lowest == min(ends)


def test_a_teacher_who_cannot_roll_five_changes_nothing():
    rules = Letters(LettersHouse(teacher_skill=True))
    hopeless = rules.training.wager(rules.untrained, Teacher(rules.top, teaching=0), 52)
    assert (hopeless.same, hopeless.lowest, hopeless.highest) == (1, *[rules.untrained] * 2)
    assert hopeless.outlook == Outlook.GAMBLE
