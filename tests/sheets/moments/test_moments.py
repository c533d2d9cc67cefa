"""Which ratings, deaths, wounds and rewards are told, and what is said of them."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.test import Client
from django.utils import timezone

from sheets.characters.actions import creation, editing
from sheets.characters.ticker import about_others
from sheets.levels import actions as levels
from sheets.models import Counter
from sheets.moments.notices import wounds_for
from sheets.moments.queries import recent
from sheets.party.actions import reward
from sheets.rolling.actions import rolls
from tests.open_pages import OpenPage, element
from tests.sheets.training.school import BAD, GOOD, School
from tests.sheets.tv.test_tv import address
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
    assert novice.remark == "It took 1 attempt."
    assert versed.remark == f"It took 7 attempts, since {then.day} {then:%B %Y}."
    assert versed.drawn == [(letter, "on") for letter in "VERSE"] + [("D", "on new")]


def test_a_pip_shows_the_row(db):
    table = Table("pips")
    table.roll("Climb", 1, character=table.character("Moss", {"Climb": "3+4"}))
    [moment] = recent(fresh(table.campaign))
    assert moment.drawn == [("", state) for state in ["on"] * 3 + ["on new"] + [""] * 8]


def test_a_player_is_told_only_of_wounds_that_the_gm_dealt(table, django_assert_num_queries):
    table.act(editing.set_counters, table.wren, {Counter.HP: 8}, by=table.owner)
    table.act(editing.set_counters, table.wren, {Counter.HP: 5})
    table.act(editing.set_counters, table.wren, {Counter.HP: 7})
    owner = fresh(table.owner)
    assert owner.campaign
    with django_assert_num_queries(2):
        assert [(w.name, w.amount, w.hp) for w in wounds_for(owner)] == [("Wren", 3, 7)]
    assert wounds_for(fresh(table.other)) == []
    table.act(editing.set_counters, table.wren, {Counter.HP: 8})
    assert wounds_for(fresh(table.owner)) == []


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
    assert told(school) == ["Wren, week 1 of Climb: A good week", "Wren is now NOVICE at Climb"]


def shown(table, seat):
    """How each piece of news comes to that seat, and what it says."""
    page = element(table.get(seat, "party").text, "moments")
    return re.findall(r'data-as="(\w+)"[^>]* data-says="([^"]*)"', unescape(page))


def on_tv(table):
    return element(Client().get(address(table)).text, "moments")


def test_a_lost_rating_is_told_until_its_undo(db):
    school = School()
    school.correct("NOVICE+V")
    course, page = school.start(), OpenPage(school, school.owner, "sheet", school.wren)
    school.week(course, BAD)  # only a letter
    first, second = (f"Wren, week {number} of Climb: A bad week" for number in (1, 2))
    assert told(school) == [first]
    school.week(course, BAD)
    said = "Wren has dropped to ROOKIE at Climb"
    assert shown(school, school.owner) == [("screen", each) for each in (first, second, said)]
    assert shown(school, school.other) == [("news", each) for each in (first, second, said)]
    *_weeks, fall = recent(fresh(school.campaign))
    assert fall.drawn == [(letter, "on") for letter in "NOVIC"] + [("E", "gone")]
    page.catch_up()
    for screen in element(page.html, "moments"), on_tv(school):
        assert all(words in screen for words in (said, fall.remark, '<i class="gone">E</i>'))
        assert "glad" not in screen
    school.undo(school.entries()[-1])
    assert shown(school, school.owner) == [("screen", first)]


def test_a_rating_that_a_correction_or_an_undo_takes_is_no_news(table, moss):
    table.undo(table.roll("Climb", 6, 8, character=moss))
    table.act(editing.correct, moss, {"Climb": table.campaign.rules.untrained})
    assert told(table) == []


def test_a_death_is_told_once_with_its_latest_words(table):
    page = OpenPage(table, table.owner, "party")
    table.post(table.gm, "set-status", table.wren, status="dead", cause="A long fall")
    assert shown(table, table.owner) == [("screen", "Wren has died")]
    assert shown(table, table.other) == [("news", "Wren has died")]
    [first] = recent(fresh(table.campaign))
    table.act(editing.write_epitaph, table.wren, last_words="Oops")
    assert [moment.key for moment in recent(fresh(table.campaign))] == [first.key]
    page.catch_up()
    for screen in element(page.html, "moments"), on_tv(table):
        assert all(words in screen for words in ("Wren has died", "A long fall", "Oops"))


def test_one_who_is_brought_back_or_retired_is_not_mourned(table):
    keys = set()
    for status in "dead", "active", "retired", "dead":
        table.act(editing.set_status, table.wren, status)
        assert len(shown(table, table.other)) == ("Wren" in on_tv(table)) == (status == "dead")
        keys |= {moment.key for moment in recent(fresh(table.campaign))}
    assert len(keys) == 2


def test_a_player_is_told_of_their_own_reward_until_its_undo(table, moss):
    page = OpenPage(table, table.owner, "sheet", table.wren)
    both = table.act(reward, [fresh(table.wren), fresh(moss)], xp=1200, coin=5)
    table.act(reward, [fresh(moss)], xp=10)
    table.act(editing.set_counters, table.wren, {Counter.XP: 2000})
    assert shown(table, table.owner) == [("notice", "Wren got 1,200 XP and 5 coin.")]
    assert shown(table, table.other)[1:] == [("notice", "Moss got 10 XP.")]
    assert shown(table, table.gm) == []
    assert "got" not in on_tv(table)
    page.catch_up()
    assert "Wren got" in page.html
    table.undo(both)
    assert shown(table, table.owner) == []
