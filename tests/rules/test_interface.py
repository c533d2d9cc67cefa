"""What any system answers, asked without knowing which it is."""

from fractions import Fraction
from itertools import pairwise

import pytest

from rules.creation import Choices, Newcomer
from rules.house import HouseRules
from rules.letters import Letters
from rules.marks import Marks, named
from rules.pips import Pips
from rules.refusal import Refusal
from rules.systems import SYSTEMS, rules_of

LETTERS, PIPS = Letters(), Pips()
EVERY = [
    *(system() for system in SYSTEMS.values()),
    LETTERS.with_house(ladder="long"),
    PIPS.with_house(base_pips=6),
]


@pytest.mark.parametrize("rules", [rules for rules in EVERY if not rules.growth])
def test_a_grade_starts_where_the_rank_changes(rules):
    changes = [v for v in range(1, rules.top + 1) if rules.rank(v) != rules.rank(v - 1)]
    assert rules.grades == [0, *changes]
    for number, (start, following) in enumerate(pairwise(rules.grades)):
        for value in range(start, following):
            assert (rules.grade_start(value), rules.next_grade(value)) == (start, following)
            assert rules.position(value) == number + Fraction(value - start, following - start)
            assert rules.is_one_short(value) == (value == following - 1)
            assert rules.grade(value) == named(rules.rank(value))
    assert not any(map(rules.is_one_short, range(rules.top, rules.highest + 1)))


def test_the_grades_around_two_values():
    assert LETTERS.grades_around(7, 13) == [6, 12, 18]
    assert LETTERS.grades_around(6, 12) == [6, 12]
    assert PIPS.with_house(base_pips=6).grades_around(29, 36) == [25, 30, 35, 40]


@pytest.mark.parametrize("rules", EVERY)
def test_every_house_rule_says_its_effect(rules):
    assert set(rules.effects()) == set(rules.house.switches())


@pytest.mark.parametrize("rules", EVERY)
def test_every_goal_has_a_pace_in_every_other_way_of_playing(rules):
    for way in rules.forecast.alternatives().values():
        for goal in rules.forecast.goals():
            quick, median, slow = way.pace(goal, 3)
            assert 0 < quick <= median <= slow


@pytest.mark.parametrize(
    ("rules", "low", "high", "marks", "gained", "lost"),
    [
        (LETTERS, "NOVICE+V", "NOVICE+VERS", Marks("ERS"), "wrote 3 letters", "lost 3 letters"),
        (LETTERS, "ROOKIE+NOVIC", "NOVICE+V", Marks("EV"), "wrote 2 letters", "lost 2 letters"),
        (PIPS, "1+4", "2", Marks(tallies=1), "earned 1 tally", "lost 1 tally"),
        (PIPS, "1", "3", Marks(pips=2), "earned 2 pips", "lost 2 pips"),
        (
            PIPS,
            "1",
            "2+2",
            Marks("", 1, 2),
            "earned 1 pip and 2 tallies",
            "lost 1 pip and 2 tallies",
        ),
    ],
)
def test_the_marks_between_two_values(rules, low, high, marks, gained, lost):
    assert rules.between(rules.parse(low), rules.parse(high)) == marks
    assert (marks.gained(), marks.lost()) == (gained, lost)


def test_each_system_words_a_recap_its_own_way():
    letters, pips = LETTERS.phrases, PIPS.phrases
    assert letters.reached("Wren", "VERSED", "Climb") == "Wren is now VERSED at Climb"
    assert pips.reached("Wren", 4, "Climb") == "Wren now has 4 pips at Climb"
    wrote = letters.gained("Wren", [Marks("V"), Marks("ER")], "Climb", "NOVICE+VER")
    assert wrote == "Wren wrote V and ER in Climb: NOVICE+VER"
    earned = pips.gained("Wren", [Marks(tallies=1), Marks(pips=1)], "Climb", "2+1")
    assert earned == "Wren earned 6 tallies in Climb: 2+1"
    assert pips.one_short("Wren", 2, "Climb") == "Wren is one tally short of 2 pips at Climb"


def test_no_two_systems_give_a_switch_the_same_name():
    own = [name for each in SYSTEMS.values() for name in each.house.switches()]
    twice = {name for name in own if own.count(name) > 1}
    assert twice == set(HouseRules.switches())


def test_another_systems_switches_are_passed_over_but_an_unknown_one_is_refused():
    stored = LETTERS.with_house(target=7).house.to_json() | {"pip_die": 8, "show_odds": False}
    assert rules_of("letters", stored) == LETTERS.with_house(target=7, show_odds=False)
    assert rules_of("pips", stored) == PIPS.with_house(pip_die=8, show_odds=False)
    with pytest.raises(Refusal, match="no house rule called luck"):
        rules_of("pips", {"luck": 1})


def test_what_a_system_lacks_is_refused_with_a_reason():
    assert (PIPS.training, PIPS.levels.improvement, PIPS.creation.starting_skills) == (
        None,
        None,
        None,
    )
    assert LETTERS.require_training() == LETTERS.training
    assert LETTERS.levels.require_improvement().price == 100
    with pytest.raises(Refusal, match="no training"):
        PIPS.require_training()
    with pytest.raises(Refusal, match="placed, not rolled"):
        PIPS.levels.require_improvement()
    with pytest.raises(Refusal, match="cannot be bought"):
        PIPS.levels.require_improvement(bought=True)


def test_a_start_in_letters():
    rules = LETTERS.with_house(ability_skills="ratings")
    choices = Choices("Cook", versed=True, unable=["Swim"], gifts={"Climb": 2})
    start = rules.creation.start(
        Newcomer(level=3, thief=True, scores={"STR": 16}, tied={"climb": "STR"}, choices=choices)
    )
    start.check()
    labels = {skill: rules.label(value) for skill, value in start.values().items()}
    assert labels == {"Cook": "VERSED", "Swim": "UNABLE", "Climb": "VERSED"}
    assert start.preview().budget == [
        "Weaknesses: 1 of 2 taken, 1 spent",
        "STR: 2 of 2 ratings given",
        "2 levels to spend, on the sheet",
    ]


def test_an_empty_form_has_no_problem_yet_but_cannot_be_saved():
    start = LETTERS.creation.start(Newcomer())
    assert start.preview().problem is None
    with pytest.raises(Refusal, match="Name a background skill"):
        start.check()


def test_a_start_in_pips_leaves_the_awards_to_the_levels():
    rules = PIPS.with_house(scoundrel="head_start")
    start = rules.creation.start(Newcomer(slots=1, chosen=["Locks"], placed={"locks": 2}))
    preview = start.preview()
    assert (start.values(), start.chosen, preview.problem) == ({}, ["Locks"], None)
    assert rules.label(preview.granted["Locks"]) == "6"
    assert rules.label(preview.values["Locks"]) == "8"
    with pytest.raises(Refusal, match="With 2 slots, a character here has 2 chosen skills"):
        rules.creation.start(Newcomer(slots=2, chosen=["Locks"])).check()
