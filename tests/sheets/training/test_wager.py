"""A course's outlook and odds, as a teacher's card and the wager show them."""

import re
from dataclasses import replace
from fractions import Fraction

import pytest

from rules.systems import SYSTEMS
from rules.training import Teacher
from tests.sheets.clock.moving import part
from tests.sheets.training.school import School
from tests.table import text


@pytest.mark.parametrize(
    ("better", "worse", "lost_rating", "unable", "outlook"),
    [
        (40, 20, 9, 9, "promising"),
        (39, 20, 0, 0, "gamble"),
        (80, 10, 10, 0, "gamble"),
        (30, 30, 30, 9, "gamble"),
        (0, 0, 0, 0, "gamble"),
        (30, 31, 0, 0, "dangerous"),
        (80, 10, 10, 10, "dangerous"),
    ],
)
def test_the_thresholds_are_those_of_the_rulebook(better, worse, lost_rating, unable, outlook):
    any_wager = SYSTEMS["letters"]().training.wager(6, Teacher(30), 1)
    chances = {"better": better, "worse": worse, "lost_rating": lost_rating, "unable": unable}
    wager = replace(any_wager, **{name: Fraction(each, 100) for name, each in chances.items()})
    assert wager.outlook == outlook


def wager(school, seat, weeks):
    return school.get(seat, "ask-mentor", school.wren, school.ash, school.climb, weeks=weeks)


def test_one_week_has_the_odds_that_the_dice_give(db):
    """Ash teaches on 30 throws in 36. Wren's d6 then gains on a 5, thrice on a 6, or loses."""
    school = School()
    page = wager(school, school.owner, 1)
    bar = re.findall(r'<rect class="(\w+)" x="([\d.]+)%" width="([\d.]+)%"', page.text)
    assert [(style, round(float(x)), round(float(width))) for style, x, width in bar] == [
        ("better", 0, 28),
        ("same", 28, 17),
        ("worse", 44, 56),
    ]
    for said in "Dangerous", "28% better 17% same 56% worse", "barred from training it 56%":
        assert said in text(page)
    card = page.context["card"]
    ends = map(school.campaign.rules.label, (card.wager.highest, card.wager.lowest))
    assert list(ends) == ["ROOKIE+NOVI", "UNABLE+ROOKI"]
    assert "Costs at most 30 coin of 100 in hand" in text(wager(school, school.owner, 3))


def test_with_odds_hidden_a_player_gets_the_word_alone_and_the_gm_the_same_card_in_full(db):
    school = School(show_odds=False)
    asking = wager(school, school.owner, 4)
    card = f"course-{school.ask().pk}"
    for said in text(asking), part(school, school.owner, card, "training"):
        assert "Dangerous" in said
        assert not re.search("%|At best|At worst", said)
    assert "odds-bar" not in asking.text + school.get(school.owner, "training").text
    assert re.search(r"Dangerous.*% better.*At worst.*Approve", school.page(school.gm))


def test_a_mentor_is_somebody_and_says_what_they_can_teach_or_why_not(db):
    school = School()
    school.correct("VERSED+EXP")
    about = {"place": "The docks", "about": "Owns a goat", "fee": 25, "shown": True}
    yew = school.mentor("Yew", {"Climb": 36, "Search": 30, "Swim": 12}, **about)
    card = part(school, school.owner, f"teacher-{yew.pk}", "training")
    for said in (
        "Yew The docks · 25 coin a week",
        "Owns a goat",
        "Climb LEGEND teaches VERSED Promising",
        "Search MASTER teaches ROOKIE Dangerous",
        "Swim Yew is NOVICE and Wren is ROOKIE. A teacher must be at least two ratings ahead.",
    ):
        assert said in card
