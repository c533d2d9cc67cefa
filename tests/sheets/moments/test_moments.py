"""Which new ratings and wounds are told, and what is said of them."""

from datetime import timedelta

import pytest
from django.utils import timezone

from sheets.characters.actions import creation, editing
from sheets.characters.ticker import about_others
from sheets.levels import actions as levels
from sheets.models import Counter
from sheets.moments.queries import news, recent
from sheets.rolling.actions import rolls
from tests.sheets.training.school import GOOD, School
from tests.table import Table, fresh


@pytest.fixture
def moss(table):
    return table.character("Moss", {"Climb": "NOVICE+VERSE"}, seat=table.other)


def told(table):
    return [moment.text for moment in recent(fresh(table.campaign))]


def test_a_sealed_rating_is_told_from_its_reveal_until_its_undo(table, moss):
    table.roll("Climb", 6, 6)  # only a letter
    sealed = table.roll("Climb", 6, 8, character=moss, sealed=True)
    assert told(table) == []
    table.act(rolls.reveal, sealed)
    assert told(table) == ["Moss is now VERSED at Climb"]
    table.undo(sealed)
    assert told(table) == []


def test_it_took_the_attempts_that_stand_since_the_last_rating(table):
    sly = table.character("Sly", {"Climb": "ROOKIE+NOVIC"})
    then = timezone.now() - timedelta(days=3)
    table.roll("Climb", 6, 6, character=sly, now=then)
    table.roll("Climb", 1, character=sly, now=then)
    table.roll("Climb", 1, character=sly, practice=True)
    table.undo(table.roll("Climb", 1, character=sly))
    table.roll("Search", 1, character=sly)
    for _ in "VERSED":
        table.roll("Climb", 6, 8, character=sly)
    novice, versed = recent(fresh(table.campaign))
    assert novice.took == "It took 1 attempt."
    assert versed.took == f"It took 7 attempts, since {then.day} {then:%B %Y}."
    assert versed.letters == list("VERSED")


def test_a_pip_shows_the_row(db):
    table = Table("pips")
    table.roll("Climb", 1, character=table.character("Moss", {"Climb": "3+4"}))
    [moment] = recent(fresh(table.campaign))
    assert moment.circles == ["on"] * 3 + ["new"] + [""] * 8


def test_a_player_is_told_only_of_wounds_that_the_gm_dealt(table, django_assert_num_queries):
    table.act(editing.set_counters, table.wren, {Counter.HP: 8}, by=table.owner)
    table.act(editing.set_counters, table.wren, {Counter.HP: 5})
    table.act(editing.set_counters, table.wren, {Counter.HP: 7})
    owner = fresh(table.owner)
    assert owner.campaign
    recent(owner.campaign)  # the rises, which every page shares
    with django_assert_num_queries(1):
        assert [(w.name, w.amount, w.hp) for w in news(owner).wounds] == [("Wren", 3, 7)]
    assert news(fresh(table.other)).wounds == []


def test_the_line_about_the_others_leaves_out_ones_own_and_what_is_sealed(table, moss):
    theirs = table.roll("Climb", 2, character=moss)
    table.roll("Climb", 3)
    assert about_others(fresh(table.campaign), table.wren.pk).number == theirs.number
    table.roll("Climb", 6, 8, character=moss, sealed=True)
    assert "Success" not in about_others(fresh(table.campaign), table.wren.pk).text


def test_pips_placed_in_making_a_character_are_no_news(pips):
    made = pips.act(creation.create, "Moss", placed={"Climb": 2})
    assert told(pips) == []
    pips.act(levels.place, fresh(made), {"Search": 1})
    assert told(pips) == ["Moss now has 2 pips at Search"]


def test_a_rating_won_by_training_is_told(db):
    school = School()
    school.correct("ROOKIE+NOVIC")
    school.week(school.start(), GOOD)
    assert told(school) == ["Wren is now NOVICE at Climb"]
