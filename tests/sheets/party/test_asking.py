"""“Ask for a roll” on the GM's screen: what is picked or typed, and who is best at it."""

import re
from html import unescape

import pytest
from django.conf import settings

from campaign.models import Campaign
from sheets.characters.actions import editing
from sheets.log.events import event_of
from sheets.models import FieldKind
from sheets.training.actions import mentors
from tests.forms import Page
from tests.open_pages import element
from tests.sheets.training.school import refusal
from tests.table import everything, fresh, text

PHONES, SEALED = 0, 1  # the buttons


@pytest.fixture
def table(table):
    """Wren has STR 9 and saves on 13. Moss, a NOVICE at Climb, has STR 14 and saves on 11."""
    table.moss = table.character("Moss", {"Climb": "NOVICE"}, seat=table.other, scores={"STR": 14})
    table.act(editing.edit, table.wren, scores={"STR": 9})
    add_save(table, "Poison")
    return table


def add_save(table, name):
    save = table.campaign.sheet_fields.create(name=name, kind=FieldKind.OVER, dice="d20")
    save.field_values.create(character=table.wren, text="13")
    save.field_values.create(character=table.moss, text="11")


def control(table):
    return element(table.get(table.gm, "party").text, "asking")


def chips(table):
    return [unescape(each) for each in re.findall(r'name="pick" value="([^"]*)"', control(table))]


def ask(table, button=PHONES, **filled):
    """Send the form as a browser does. A button's value comes after a field's of that name."""
    form = Page(table.url("party"), control(table)).by_id["asking"]
    sent, pressed = form.values | filled, form.buttons[button]
    sent[pressed["name"]] = [*sent.get(pressed["name"], []), pressed["value"]]
    return table.client(table.gm).post(form.action, sent)


def asked(table):
    """The latest call's name, and whether it is for a check."""
    call = event_of(table.entries("call")[-1])
    return call.skill, call.is_check


def best(table, **query):
    return text(table.get(table.gm, "who-is-best", **query))


def test_a_chip_and_a_button_ask_tonights_phones(table):
    assert chips(table) == ["skill:Climb", "check:Poison", "skill:Search", "check:STR"]
    assert ask(table, pick="skill:Climb", modifier="-2").status_code == 302
    [call] = table.entries("call")
    assert (call.skill.name, call.facts["modifier"]) == ("Climb", -2)
    assert fresh(table.wren).called == fresh(table.moss).called == call
    assert not table.entries("roll")
    assert 'id="asking"' not in table.get(table.owner, "party").text


@pytest.mark.parametrize(
    ("filled", "meant"),
    [
        ({"pick": "check:Poison"}, ("Poison", True)),
        ({"skill": "Fishing"}, ("Fishing", False)),
        ({"skill": "search", "pick": "check:Poison"}, ("Search", False)),
        ({"skill": " ", "pick": "skill:Climb"}, ("Climb", False)),
        ({"skill": " poison "}, ("Poison", True)),
        ({"skill": "str"}, ("STR", True)),
        ({"skill": "2d6"}, ("2d6", False)),
    ],
)
def test_what_is_typed_wins_and_may_be_a_skill_a_check_or_dice(table, filled, meant):
    assert ask(table, **filled).status_code == 302
    assert asked(table) == meant


@pytest.mark.parametrize(("language", "typed"), [("de", "st"), ("fr", "FOR"), ("es", "STR")])
def test_an_ability_is_typed_in_the_gms_language_or_in_english(table, language, typed):
    table.client(table.gm).cookies[settings.LANGUAGE_COOKIE_NAME] = language
    assert ask(table, skill=typed).status_code == 302
    assert asked(table) == ("STR", True)


def test_of_a_skill_and_a_check_with_one_name_each_has_a_chip_and_typing_means_the_skill(table):
    add_save(table, "Climb")
    assert {"skill:Climb", "check:Climb"} < set(chips(table))
    for filled, is_check in (
        ({"pick": "check:Climb"}, True),
        ({"pick": "skill:Climb"}, False),
        ({"skill": "Climb"}, False),
    ):
        ask(table, **filled)
        assert asked(table) == ("Climb", is_check)


def test_a_near_miss_is_asked_about(table):
    assert "Climb?" in text(ask(table, skill="Clmb"))
    assert not table.entries("call")


@pytest.mark.parametrize(
    ("filled", "kind"),
    [
        ({"pick": "skill:Climb"}, "sealed"),
        ({"pick": "check:Poison"}, "dice-sealed"),
        ({"skill": "d6"}, "dice-sealed"),
    ],
)
def test_roll_sealed_rolls_at_once_and_asks_nobody(table, filled, kind):
    assert ask(table, SEALED, **filled).status_code == 302
    assert [entry.character for entry in table.entries(kind)] == [table.wren, table.moss]
    assert fresh(table.wren).called is None


@pytest.mark.parametrize("button", [PHONES, SEALED])
@pytest.mark.parametrize(
    ("filled", "said"),
    [
        ({}, "Type a skill, a save or some dice."),
        ({"pick": "nonsense"}, "Type a skill, a save or some dice."),
        ({"pick": "check:Gone"}, "That has left the sheets."),
    ],
)
def test_with_nothing_to_roll_it_says_so(table, button, filled, said):
    before = everything()
    assert said in refusal(ask(table, button, **filled))
    assert everything() == before


def test_more_ways_opens_with_what_was_picked(table):
    def opened(**query):
        form = table.get(table.gm, "everyone-rolls", **query).context["form"]
        return [form[name].value() for name in ("skill", "save", "modifier")]

    assert opened(pick="skill:Climb", skill="", modifier="-2") == ["Climb", "", "-2"]
    assert opened(pick="check:Poison") == opened(skill="poison") == ["", "Poison", 0]


def test_the_chips_are_what_was_last_called_for_and_a_call_moves_none(table):
    for name in "Wands", "Zombies":
        add_save(table, name)
    assert "check:STR" not in chips(table)
    ask(table, skill="STR")
    usual = chips(table)
    assert (len(usual), "check:STR" in usual) == (5, True)
    ask(table, pick=usual[1])
    assert chips(table) == usual


def test_the_best_come_first_and_the_untrained_last(table):
    table.character("Ash", {"Climb": "UNABLE"})
    table.character("Yew", {"Climb": "MASTER"})
    said = best(table, pick="skill:Climb")
    assert re.findall("Ash|Moss|Wren|Yew", said) == ["Yew", "Moss", "Ash", "Wren"]
    assert said.endswith("The others roll d6. W Wren")
    roll = f"{table.url('roll', table.wren)}?skill=Climb"
    assert roll in table.get(table.gm, "who-is-best", skill="Climb").text
    assert best(table, skill="climb", pick="check:STR") == said


def test_the_best_at_a_check_has_the_easiest_number(table):
    table.character("Bo")
    assert re.findall(r"\w\w+", best(table, pick="check:Poison")) == ["Moss", "11", "Wren", "13"]
    assert re.findall(r"\w\w+", best(table, skill="str")) == ["Moss", "14", "Wren"]


@pytest.mark.on_postgresql
@pytest.mark.parametrize(
    ("query", "said"),
    [
        ({"skill": "Search"}, "Nobody is trained in it, so all roll d6. M Moss W Wren"),
        ({"skill": "Fishing"}, "Nobody is trained in it, so all roll d6."),
        ({"skill": "2d6"}, "Everyone rolls the same dice."),
        ({"skill": "DEX"}, "Nobody has a number for it."),
        ({}, ""),
        ({"skill": " "}, ""),
        ({"skill": "a\0b"}, ""),
        ({"pick": "check:\0"}, ""),
        ({"pick": ":"}, ""),
        ({"skill": "x" * 5000}, ""),
    ],
)
def test_where_nobody_is_best(table, query, said):
    before = everything()
    assert best(table, **query) == said
    assert everything() == before


def test_a_hidden_mentors_skill_is_not_offered_and_takes_no_checks_name(table):
    table.act(mentors.write_down, None, {"Necromancy": 36, "Poison": 36}, name="Yew")
    assert "Necromancy" not in control(table)
    ask(table, skill="Poison")
    assert asked(table) == ("Poison", True)


def test_an_unannounced_call_reaches_no_player(table):
    Campaign.objects.update(house_rules={"announce_sealed": False})
    ask(table, SEALED, skill="Lurk")
    assert "Lurk" in table.get(table.gm, "party").text
    for route, *args in ("party",), ("party-skills",), ("sheet", table.wren):
        assert "Lurk" not in table.get(table.owner, route, *args).text
    assert table.get(table.owner, "who-is-best", skill="Lurk").status_code == 403
