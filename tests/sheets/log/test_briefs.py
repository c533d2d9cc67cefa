"""A line at a glance: a thing and a result."""

import re

import pytest

from rules import notation
from rules.shares import Claim
from sheets.characters.actions import editing
from sheets.dice.actions import roll_dice
from sheets.models import Counter
from sheets.party.actions import reward
from sheets.rolling.actions import calls, rolls
from tests.open_pages import element, steady
from tests.sheets.training.school import BAD, GOOD, NO_LESSON, School
from tests.table import fresh, text


def line(table, seat=None, entry=None):
    page = table.get(seat or table.other, "party").text
    return element(page, f"entry-{(entry or table.entries()[-1]).number}")


def brief(table, seat=None, entry=None):
    found = re.search(r'<span class="brief".*?</summary>', line(table, seat, entry), re.DOTALL)
    return found and text(found[0])


def test_a_skill_roll(table):
    table.roll("Climb", 2, modifier=-1)
    assert brief(table) == "Climb −1 Wren 2 ✗"
    table.roll("Climb", 6, practice=True)
    assert brief(table) == "Climb Wren · practice 6 ✓"
    table.roll("Climb", 6, 6)
    assert '<i data-letter="N" class="on new">' in line(table).split('class="brief"')[1]
    table.roll("Climb", 6, 8, character=table.character("Moss", {"Climb": "NOVICE+VERSE"}))
    assert brief(table) == "Climb Moss ↑ VERSED 6 ✓"


def test_a_tally(pips):
    pips.roll("Climb", 1)
    assert brief(pips) == "Climb Wren +1 tally 1 ✓"


@pytest.mark.parametrize(
    ("typed", "faces", "said"),
    [
        ("2d6", [3, 4], "2d6 Wren 7"),
        ("d4-3 Fist", [1], "Fist d4-3 Wren −2"),
        ("d20 >= 12 Poison", [12], "Poison Wren 12 ✓"),
        ("d20 <= 9 STR", [12], "STR Wren 12 ✗"),
    ],
)
def test_ordinary_dice(table, typed, faces, said):
    table.act(roll_dice, table.wren, notation.read(typed), dice=faces)
    assert brief(table) == said


def test_counters_and_counts(table):
    table.act(editing.set_counters, table.wren, {Counter.HP: 6})
    assert brief(table) == "Wren −3 HP"
    table.act(editing.edit, table.wren, gear="Torches x6")
    assert brief(table) is None
    table.post(table.owner, "count-gear", table.wren, less="Torches")
    assert brief(table) == "Torches Wren 6 → 5"


def test_a_reward_says_what_each_got_or_else_the_sum(table):
    party = [table.wren, table.character("Moss")]

    def rewarded(**terms):
        table.act(reward, [fresh(each) for each in party], **terms)
        return brief(table)

    assert rewarded(xp=10, coin=5, why="The ogre") == "The ogre each +10 XP +5 Coin"
    assert rewarded(xp=10, claims=[Claim(), Claim(bonus=10)]) == "Party reward in all +21 XP"
    assert rewarded(xp=10, coin=1, split=True) == "Party reward in all +10 XP +1 Coin"


def test_a_week_of_training(db):
    school = School()
    school.correct("ROOKIE+NOVIC")
    course = school.start()
    school.week(course, GOOD)
    assert brief(school) == "Climb, week 1 Wren ↑ NOVICE"
    school.week(course, BAD)
    assert brief(school) == "Climb, week 2 Wren ↓ ROOKIE"
    school.week(course, NO_LESSON)
    assert brief(school) == "Climb, final week Wren The lesson fails"


def test_a_week_that_changed_nothing(db):
    school = School(training_can_demote=False)
    school.week(school.start(), BAD)
    assert brief(school) == "Climb, week 1 Wren Nothing learned"


def test_a_line_that_was_undone_is_shown_in_full(table):
    table.undo(rolled := table.roll("Climb", 6, 6))
    assert brief(table, entry=rolled) is None


def test_only_the_gm_has_one_of_a_sealed_roll_until_its_reveal(table):
    rolled = table.roll("Climb", 2, sealed=True)
    dice = table.act(roll_dice, table.wren, notation.read("d6 trap"), sealed=True, dice=[5])
    for entry, said in (rolled, "Climb Wren 2 ✗"), (dice, "trap d6 Wren 5"):
        assert brief(table, table.gm, entry) == said  # first, so that the GM's is in the cache
        assert brief(table, table.owner, entry) is None
        table.act(rolls.reveal, entry)
        assert brief(table, table.owner) == said


def test_the_tray_tells_a_player_nothing_of_a_sealed_calls_answers(table):
    def trays(*faces):
        table.act(calls.call, [fresh(table.wren)], "Climb", ask=False, sealed=True, dice=faces)
        pages = (table.get(seat, "party").text for seat in (table.gm, table.owner))
        return [steady(re.sub(r'data-entry="\d+"', "", element(each, "latest"))) for each in pages]

    (gms, players), (gms_other, players_other) = trays(2), trays(6, 6)
    assert gms != gms_other
    assert players == players_other
