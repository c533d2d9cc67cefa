"""What a typed number means, runs of taps on HP, notes, and the look of a skill."""

import re

import pytest

from sheets.characters.actions import editing
from sheets.models import Counter
from tests.open_pages import element
from tests.table import Table, form_data, fresh, text


@pytest.fixture
def table(table):
    table.act(editing.set_counters, table.wren, {Counter.HP: 8, Counter.HP_MAX: 11})
    return table


def change(table, **said):
    return table.post(table.owner, "change-counter", table.wren, "hp", **said)


@pytest.mark.parametrize(
    ("typed", "way", "hp"),
    [("3", "-", 5), ("3", "+", 11), ("3", "=", 3), ("-3", "-", 5), ("-3", "=", -3), ("−3", "", 5)],
)
def test_the_button_says_what_a_number_means(table, typed, way, hp):
    assert change(table, amount=typed, way=way, seen="8/11").status_code == 302
    assert fresh(table.wren).hp == hp


@pytest.mark.parametrize(
    ("typed", "way", "reason"),
    [("3", "", "Is 3 a change, or the new total?"), ("+3", "-", "say opposite things")],
)
def test_a_doubtful_number_is_asked_about(table, typed, way, reason):
    said = text(change(table, amount=typed, way=way))
    assert reason in said
    assert "Damage Heal New total" in said
    assert fresh(table.wren).hp == 8


def test_damage_adds_to_somebody_elses(table):
    table.act(editing.set_counters, table.wren, {Counter.HP: 6})
    assert change(table, amount="3", way="-", seen="8/11").status_code == 302
    assert "has just become 3/11" in text(change(table, amount="9", way="=", seen="8/11"))


def test_a_run_of_taps_is_one_entry(table):
    before = len(table.entries("counter"))
    table.post(table.owner, "step-hp", table.wren, amount="-1", times="4")
    table.post(table.owner, "step-hp", table.wren, amount="+1")
    assert (fresh(table.wren).hp, len(table.entries("counter"))) == (5, before + 2)


def test_private_notes_are_for_the_player_and_the_gm(table):
    form = form_data(table.get(table.owner, "edit-notes", table.wren))
    said = {"notes": "Owes the ferryman", "private_notes": "Has the duke’s ring"}
    assert table.post(table.owner, "edit-notes", table.wren, **form | said).status_code == 302
    for seat, knows in (table.owner, True), (table.gm, True), (table.other, False):
        sheet = text(table.get(seat, "sheet", table.wren))
        assert re.search("for the whole table (Write notes )?Owes the ferryman", sheet)
        assert ("duke" in sheet) == knows
    assert "duke" not in text(table.get(table.other, "history"))


def test_the_best_skills_come_first_then_what_cannot_be_done_and_then_the_rest(db):
    table = Table(listed=["Climb", "Ride", "Sail", "Search", "Swim", "Brew"])
    skills = {"Climb": "NOVICE", "Ride": "UNABLE+RO", "Sail": "EXPERT", "Swim": "ROOKIE+N"}
    moss = table.character("Moss", skills | {"Lie": "UNABLE"})
    sheet = table.get(table.gm, "sheet", moss).text
    lists = [element(sheet, f"{each}-{moss.pk}") for each in ("good", "unable", "untouched")]
    assert sorted(lists, key=sheet.index) == lists
    assert [re.findall(r'<bdi class="skill">(\w+)', each) for each in lists] == [
        ["Sail", "Climb", "Swim"],
        ["Ride", "Lie"],
        ["Brew", "Search"],
    ]
