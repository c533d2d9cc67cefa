"""A form about a character saves what it showed, and asks when it doubts what was typed."""

import pytest

from sheets.campaigns.skill_list.actions import merge_skills, rename_skill
from sheets.characters.actions import editing
from sheets.house_rules.actions import set_rules
from sheets.levels import actions as levels
from sheets.log.events import event_of
from sheets.models import Character
from sheets.training.actions import mentors
from tests.table import Table, form_data, fresh, text


def skill(table, name):
    return table.campaign.skills.get(name=name)


def thief(table):
    made = table.character("Moss", seat=table.owner, thief=True)
    table.act(levels.set_level, made, 2)
    return made


@pytest.mark.parametrize(
    ("route", "typed"),
    [
        ("create", {"trade": "Clmb"}),
        ("create", {"trade": "Search", "unable-1": "Clmb"}),
        ("copy-from-paper", {"other-1": "Clmb", "other-1-value": "NOVICE"}),
    ],
)
def test_a_near_miss_is_asked_about_once(table, route, typed):
    page = form_data(table.get(table.owner, route)) | {"name": "Moss"}
    asked = table.post(table.owner, route, **page | typed)
    assert "Climb? Type that if so" in text(asked)
    assert not table.campaign.skills.filter(name="Clmb")
    assert table.post(table.owner, route, **form_data(asked)).status_code == 302
    assert "Clmb" in table.sheet(Character.objects.get(name="Moss"))


def test_a_program_is_asked_nothing(table):
    sent = table.post(table.owner, "create", name="Moss", class_name="Thief", trade="Clmb")
    assert sent.status_code == 302


def test_a_near_miss_in_a_placement(table):
    moss = thief(table)
    page = form_data(table.get(table.owner, "spend", moss)) | {
        "other": "climbing",
        "place-other": 3,
    }
    assert "Climb? Type that" in text(table.post(table.owner, "spend", moss, **page))
    assert fresh(moss).waiting == 1


CHANGES = {
    "a rename": lambda table: table.act(rename_skill, skill(table, "Climb"), "Scale"),
    "a merge": lambda table: table.act(merge_skills, skill(table, "Climb"), skill(table, "Search")),
    "a house rule": lambda table: table.act(set_rules, thief_extra_skills=0),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_previewed_character_is_not_changed_without_a_word(db, change):
    table = Table(thief_extra_skills=2)
    page = form_data(table.get(table.owner, "create"))
    page |= {"name": "Moss", "thief": "on", "trade": "Climb", "novice-3": "Swim"}
    CHANGES[change](table)
    told = table.post(table.owner, "create", **page)
    assert "The GM has changed the skills or the rules" in text(told)
    assert not Character.objects.filter(name="Moss")
    assert table.post(table.owner, "create", **form_data(told)).status_code == 302


def test_nor_is_a_placement(pips):
    pips.act(levels.set_level, pips.wren, 2)
    page = form_data(pips.get(pips.owner, "spend", pips.wren))
    page |= {f"place-{skill(pips, name).pk}": 1 for name in ("Climb", "Search")}
    CHANGES["a merge"](pips)
    assert "The GM has changed" in text(pips.post(pips.owner, "spend", pips.wren, **page))
    assert fresh(pips.wren).waiting == 2


def test_pips_placed_under_two_spellings_are_logged_whole(pips):
    for level in 2, 3:
        pips.act(levels.set_level, pips.wren, level)
    entry = pips.act(levels.place, pips.wren, {"Swim": 1, "swim": 2})
    [change] = event_of(entry).skill_changes
    assert (str(change), change.moved.pips) == ("Swim 1 → 4", 3)


def test_the_class_thief_without_the_tick_is_asked_about_and_shown(table):
    page = form_data(table.get(table.owner, "copy-from-paper"))
    asked = table.post(
        table.owner, "copy-from-paper", **page | {"name": "Moss", "class_name": "thief"}
    )
    assert "Only this tick makes" in text(asked)
    table.post(table.owner, "copy-from-paper", **form_data(asked))
    moss = Character.objects.get(name="Moss")
    assert "not ticked as a Thief" in text(table.get(table.owner, "sheet", moss))
    table.act(editing.edit, moss, thief=True)
    assert "not ticked" not in text(table.get(table.owner, "sheet", moss))


def test_a_scoundrels_slots_and_chosen_skills_are_on_the_sheet(db):
    table = Table("pips", scoundrel="fixed")
    tam = table.character("Tam", slots=2, chosen=["Stealth", "Climb"])
    for route in "sheet", "print-sheet":
        said = text(table.get(table.owner, route, tam))
        assert "A Scoundrel with 2 slots. Chosen: Climb and Stealth." in said


def test_guessing_field_names_shows_no_hidden_mentors_skill(table):
    table.act(mentors.write_down, None, {"Necromancy": 30}, name="Ash")
    guess = {f"skill-{skill(table, 'Necromancy').pk}": "x"}
    assert "Necromancy" not in table.post(table.owner, "copy-from-paper", **guess).text


def test_bring_back_opens_on_in_play(table):
    table.act(editing.set_status, table.wren, "dead")
    page = table.get(table.owner, "set-status", table.wren)
    table.post(table.owner, "set-status", table.wren, **form_data(page))
    assert fresh(table.wren).in_play


def test_a_characters_name_is_taken_whatever_its_apostrophe(table):
    table.character("D'Arcy")
    assert "already" in text(table.post(table.owner, "copy-from-paper", name="d’arcy"))


def test_settings_keep_a_comma_that_is_part_of_a_name(table):
    table.act(rename_skill, skill(table, "Climb"), "Lore, arcane")
    page = form_data(table.get(table.gm, "settings"))
    page["skills"] += "\nKnowledge (history, law)\nRide, Swim"
    table.post(table.gm, "settings", **page)
    assert list(table.sheet()) == [
        "Knowledge (history, law)",
        "Lore, arcane",
        "Ride",
        "Search",
        "Swim",
    ]
