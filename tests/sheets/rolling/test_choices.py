"""A roll is made under the name and in the way that were meant."""

import re
from html import unescape

import pytest

from sheets.models import Note
from tests.sheets.training.school import School
from tests.table import everything, text


def hidden(page):
    fields = {}
    for name, value in re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text):
        fields.setdefault(name, []).append(unescape(value))
    return fields


def enter(page):
    """What the button that Enter presses adds to the form."""
    first = re.search(r'<button type="submit"[^>]*>', page.text)[0]
    assert "primary" in first
    return dict(re.findall(r'name="(\w+)" value="([^"]*)"', first))


def typed(table, name, **data):
    return table.post(table.owner, "roll", table.wren, other=name, check="yes", **data)


@pytest.mark.parametrize("slip", ["Clmb", "climbing", "Cli-mb"])
def test_a_near_miss_asks_before_it_adds_a_skill(table, slip):
    before = everything()
    question = typed(table, slip)
    assert "Climb?" in text(question)
    assert everything() == before
    table.post(table.owner, "roll", table.wren, **hidden(question), skill=slip)
    assert set(table.sheet()) == {"Climb", "Search", slip}
    assert typed(table, slip).status_code == 302


def test_the_answer_keeps_the_modifier_the_note_the_seal_and_real_dice(table):
    said = {"modifier": "-2", "note": "a <false> floor", "how": "sealed", "real": "on"}
    question = table.post(table.gm, "roll", table.wren, skill="Clmb", check="yes", **said)
    table.post(table.gm, "roll", table.wren, **hidden(question), **enter(question), faces="3")
    (entry,) = table.entries("sealed")
    facts = entry.seal.outcome["facts"]
    assert (entry.skill.name, facts["modifier"], facts["real"]) == ("Climb", -2, True)
    assert Note.objects.get().text == "a <false> floor"


def test_a_call_asks_too_and_keeps_who_and_how(table):
    moss = table.character("Moss", seat=table.other)
    said = {"characters": [table.wren.pk, moss.pk], "how": "open", "modifier": "1", "ask": "yes"}
    question = table.post(table.gm, "everyone-rolls", skill="Serch", check="yes", **said)
    assert not table.entries("call")
    table.post(table.gm, "everyone-rolls", **hidden(question), **enter(question))
    assert table.campaign.characters.filter(called__skill__name="Search").count() == 2
    assert table.entries("call")[0].facts["modifier"] == 1


def test_every_page_that_takes_a_name_has_it_checked(table):
    for page in ("sheet", table.wren), ("roll", table.wren), ("everyone-rolls",):
        assert hidden(table.get(table.gm, *page))["check"] == ["yes"]


def test_a_post_that_asks_for_no_check_adds_at_once(table):
    table.post(table.owner, "roll", table.wren, other="Clmb")
    assert "Clmb" in table.sheet()


def test_a_slip_that_was_undone_is_asked_about_again(table):
    table.undo(table.roll("Clmb", 1))
    assert "Climb?" in text(typed(table, "Clmb"))


def test_the_question_never_tells_of_a_hidden_mentors_skill(db):
    school = School()
    school.mentor("Shade", {"Necromancy": 30, "Searching": 30}, shown=False)
    assert typed(school, "Necromancer").status_code == 302
    assert "Search?" in text(typed(school, "Searching"))


def test_an_iphones_apostrophe_rolls_the_skill_that_is_there(table):
    table.wren = table.character("Moss", {"Thieves' Cant": "MASTER"}, seat=table.owner)
    typed(table, "Thieves’ Cant")
    assert table.entries("roll")[0].facts["rating"] == "MASTER"
    assert len(table.sheet()) == 3


@pytest.mark.parametrize("how", ["open", "sealed", "practice"])
def test_after_a_mistake_enter_rolls_in_the_way_that_was_chosen(table, how):
    refused = table.post(table.gm, "roll", table.wren, skill="Climb", modifier="25", how=how)
    assert enter(refused) == {"how": how}


@pytest.mark.parametrize(
    ("said", "again"),
    [
        ({"how": "open"}, {}),
        ({"how": "open", "ask": "yes"}, {"ask": "yes"}),
        ({"how": "sealed", "ask": "yes"}, {}),
    ],
)
def test_after_a_mistake_enter_calls_in_the_way_that_was_chosen(table, said, again):
    refused = table.post(table.gm, "everyone-rolls", skill="Climb", modifier="25", **said)
    assert enter(refused) == again
    assert refused.context["form"]["how"].value() == said["how"]
