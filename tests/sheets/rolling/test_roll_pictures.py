"""What the picture of a roll says."""

import pytest

from rules import notation
from sheets.dice.actions import roll_dice
from sheets.log.events import event_of
from sheets.rolling.roll_pictures import beats
from tests.table import Table


def drawn(entry, rules):
    shown = beats(event_of(entry), rules)
    return [([die.shows for die in beat.dice], beat.needed, beat.outcome) for beat in shown]


@pytest.mark.parametrize(
    ("system", "label", "modifier", "faces", "expected"),
    [
        ("letters", "NOVICE", -1, [5], [([5], "needs 6+", "Failure")]),
        (
            "letters",
            "NOVICE",
            0,
            [5, 8],
            [([5], "needs 5+", "Success"), ([8], "an 8 writes a letter", "Wrote V")],
        ),
        (
            "letters",
            "MASTER",
            0,
            [2, 3, 6, 1],
            [([2, 3], "needs 5+", "Success"), ([6, 1], "a 12 writes a letter", "No letter")],
        ),
        ("pips", "3", 2, [6], [([6], "needs ≤ 5", "Failure")]),
        (
            "pips",
            "3",
            0,
            [1],
            [([1], "needs ≤ 3", "Success"), ([], "a 1 earns a tally", "+1 tally")],
        ),
    ],
)
def test_an_attempt(db, system, label, modifier, faces, expected):
    table = Table(system, wren=False)
    moss = table.character("Moss", {"Climb": label})
    entry = table.roll("Climb", *faces, character=moss, modifier=modifier)
    assert drawn(entry, table.campaign.rules) == expected


def test_a_target_that_has_moved_since_is_not_claimed(table):
    entry = table.roll("Climb", 4)
    assert drawn(entry, table.campaign.rules.with_house(target=4)) == [([4], "", "Failure")]


def test_ordinary_dice(table):
    entry = table.act(roll_dice, table.wren, notation.read("2d6+1"), dice=[3, 4])
    assert drawn(entry, table.campaign.rules) == [([3, 4], "", "8")]


def test_a_letter_that_the_attempt_wrote_says_so(db):
    table = Table(max_on_attempt=True)
    _attempt, second = beats(event_of(table.roll("Climb", 6, 2)), table.campaign.rules)
    assert (second.outcome, second.about) == ("Wrote N", "for the attempt’s 6")
