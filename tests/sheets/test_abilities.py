"""Renaming, adding and leaving out ability scores."""

import json
import re

import pytest

from rules.refusal import Refusal
from sheets.abilities.actions import set_abilities
from sheets.characters.actions import editing
from sheets.fields import actions as fields
from sheets.files import checking
from sheets.house_rules.actions import set_rules
from sheets.log.events import event_of
from sheets.log.wording import as_text
from sheets.models import Character
from sheets.rolling import checks
from sheets.rolling.actions import calls
from tests.sheets.spreadsheets.samples import bring_in, send
from tests.table import Table, everything, form_data, fresh, text

SCORES = {"STR": 13, "WIS": 8, "Size": 65}


def change(table, **typed):
    form = form_data(table.get(table.gm, "abilities"))
    return table.post(table.gm, "abilities", **form | typed)


def edit(table, **typed):
    form = form_data(table.get(table.owner, "edit-character", table.wren))
    return table.post(table.owner, "edit-character", table.wren, **form | typed)


@pytest.fixture
def own(table):
    """STR is Might, WIS is left out, and Size is added."""
    edit(table, STR="13", WIS="8")
    change(table, **{"name-0": " Might ", "out-4": "on", "added": "Size, "})
    edit(table, **{"score-6": "65"})
    table.campaign = fresh(table.campaign)
    return table


def test_a_score_that_is_left_out_while_it_is_being_changed_is_not_dropped_unsaid(own):
    typed = form_data(own.get(own.owner, "edit-character", own.wren))
    change(own, **{"out-0": "on", "out-6": "on"})
    told = own.post(own.owner, "edit-character", own.wren, **typed | {"score-6": "70", "DEX": "9"})
    assert re.findall("in which you typed “(.*?)”", text(told)) == ["70"]
    assert own.post(own.owner, "edit-character", own.wren, **form_data(told)).status_code == 302
    assert fresh(own.wren).scores == SCORES | {"DEX": 9}


def test_the_log_says_what_changed(own):
    [entry] = own.entries("abilities")
    said = "Ability scores: STR → Might; Size on every sheet; WIS left out"
    assert as_text(event_of(entry).words()) == said
    change(own)
    assert len(own.entries("abilities")) == 1


def test_the_sheet_and_its_print_show_the_campaigns_own(own):
    for route in "sheet", "print-sheet":
        said = text(own.get(own.owner, route, own.wren))
        assert [name in said for name in ("Might", "Size", "STR", "WIS")] == [
            True,
            True,
            False,
            False,
        ]
    assert "Might 13 (+1)" in said
    assert "65 (" not in said


def test_one_that_is_left_out_keeps_its_numbers_through_an_edit(own):
    assert fresh(own.wren).scores == SCORES
    form = form_data(own.get(own.gm, "abilities"))
    del form["out-4"]
    own.post(own.gm, "abilities", **form | {"name-0": ""})
    said = text(own.get(own.owner, "sheet", own.wren))
    assert "WIS 8 −1" in said
    assert "STR 13 +1" in said


def test_the_gm_calls_for_one_by_its_name(own):
    assert checks.names(own.campaign) == ["Might", "DEX", "CON", "INT", "CHA", "Size"]
    wren = [fresh(own.wren)]
    aims = [
        [roll.target.number for roll in checks.rolls_of(wren, name).values()]
        for name in ("Might", "STR", "Size", "WIS")
    ]
    assert aims == [[13], [], [65], []]


@pytest.mark.parametrize(
    "typed",
    [
        {"added": "str"},
        {"added": "might"},
        {"added": "Level"},
        {"added": "AC"},
        {"added": "Wits, wits"},
        {"added": "Much too long a name"},
        {"added": "A, B, C, D, E, F"},
        {"name-1": "Size"},
        {"name-1": "STR"},
        {"added": "GE"},
    ],
)
def test_a_name_that_is_taken_or_too_much_is_refused(own, typed):
    own.act(fields.add_old_school)
    before = everything()
    assert change(own, **typed).status_code == 422
    assert everything() == before


def test_a_field_cannot_take_an_abilitys_name(own):
    with pytest.raises(Refusal, match="has Might already"):
        own.act(fields.add_field, "might")


def test_the_api_and_the_file_keep_the_keys(own):
    sheet = own.bot(own.owner).get(f"/api/v1/campaigns/{own.campaign.pk}/characters/{own.wren.pk}")
    assert sheet.json()["scores"] == SCORES
    file = json.loads(own.get(own.gm, "export-campaign").getvalue())
    assert checking.read(json.dumps(file).encode()).characters[0].scores == SCORES
    assert file["campaign"]["own_abilities"][0] == {
        "key": "STR",
        "name": "Might",
        "left_out": False,
    }
    file["campaign"]["own_abilities"].pop()
    with pytest.raises(Refusal, match="scores that the campaign does not"):
        checking.read(json.dumps(file).encode())


def test_a_download_reads_back_and_loses_nothing_in_another_campaign(own):
    own.roll("Might", 1)
    own.roll("Size", 1)
    download = own.get(own.gm, "download-party").getvalue()
    assert all(each in download for each in (b",STR,", b"Skill: Might", b"Skill: Size"))
    bring_in(own, download.replace(b"Wren", b"Ash"))
    ash = own.campaign.characters.get(name="Ash")
    assert (ash.scores, own.sheet(ash)) == (SCORES, own.sheet())
    other = Table(wren=False)
    bring_in(other, download)
    wren = other.campaign.characters.get()
    assert wren.scores == {"STR": 13, "WIS": 8}
    assert list(wren.field_values.values_list("field__name", "text")) == [("Size", "65")]


def test_a_spreadsheet_may_use_the_campaigns_names(own):
    assert "Might 13 → 15" in text(send(own, "Name,might,Size\nWren,15,70\n"))
    bring_in(own, "Name,might,Size\nBo,15,70\n")
    assert Character.objects.get(name="Bo").scores == {"STR": 15, "Size": 70}
    assert "has this heading too" in text(send(own, "Name,Might,STR\nCy,15,14\n"))


def test_only_the_rule_that_needs_it_holds_a_score_to_18(own):
    def create(name):
        form = form_data(own.get(own.other, "create")) | {"name": name, "trade": "Climb"}
        return own.post(own.other, "create", **form | {"STR": "40", "score-6": "70"})

    assert create("Ash").status_code == 302
    own.act(set_rules, ability_skills="letters")
    assert "from 3 to 18" in text(create("Bo"))


def test_a_tie_to_one_that_is_left_out_asks_nothing_of_a_newcomer(table):
    climb = table.campaign.skills.get(name="Climb")
    table.act(set_rules, {climb: "STR"}, ability_skills="letters")
    table.act(set_abilities, {"STR": "Might"})
    form = form_data(table.get(table.other, "create")) | {"name": "Ash", "trade": "Search"}
    assert "Might forces 1 skill" in text(table.post(table.other, "create", **form | {"STR": "8"}))
    table.act(set_abilities, left_out={"STR": True})
    assert table.post(table.other, "create", **form | {"key": "another-key"}).status_code == 302


def test_an_open_call_follows_a_rename(own):
    own.act(calls.call_check, [fresh(own.wren)], "Might", ask=True)
    own.act(set_abilities, {"STR": "Brawn"})
    assert "Roll Brawn" in text(own.get(own.owner, "sheet", own.wren))
    own.post(own.owner, "roll", own.wren, throw="Brawn: d20 ≤ 13")
    assert fresh(own.wren).called is None


def test_an_ability_takes_the_place_of_an_old_school_field(table):
    table.act(set_abilities, added=["Move"])
    bring_in(table, "Name,AC,Death,Movement\nBo,5,13,120\n")
    bo = Character.objects.get(name="Bo")
    assert (bo.scores, bo.field_values.count()) == ({"Move": 120}, 2)
    assert "Add the old-school set" not in text(table.get(table.gm, "fields"))


def test_a_column_that_reads_as_the_campaigns_skill_stays_that_skill(db):
    table = Table("pips")
    download = table.get(table.gm, "download-party").getvalue()
    table.act(set_abilities, {"STR": "Climb"}, added=["Search"])
    bring_in(table, "Name,Climb,Search\nCy,2,4\n")
    bring_in(table, download.replace(b"Wren", b"Ash"))
    cy, ash = (Character.objects.get(name=name) for name in ("Cy", "Ash"))
    assert (cy.scores, ash.scores, table.sheet(cy)) == ({}, {}, {"Climb": "2", "Search": "4"})


def test_an_added_ability_has_no_gifts_to_give(own):
    own.act(set_rules, ability_skills="letters")
    said = text(own.get(own.other, "preview-character", **{"STR": "18", "score-6": "18"}))
    assert "Might: 0 of 3" in said
    assert "Size: 0 of 3" not in said


@pytest.mark.parametrize(("typed", "why"), [("wis", "WIS is left out"), ("Magic", "has no dice")])
def test_asking_for_what_cannot_be_rolled_makes_no_skill_of_it(own, typed, why):
    own.act(fields.add_field, "Magic", kind="pool")
    before = everything()
    assert why in text(own.get(own.gm, "who-is-best", skill=typed))
    form = form_data(own.get(own.gm, "everyone-rolls")) | {"skill": typed}
    assert why in text(own.post(own.gm, "everyone-rolls", **form))
    assert everything() == before


def test_no_two_read_the_same_in_any_language(table):
    table.act(set_abilities, names={"STR": "Might"}, added=["FOR"])
    with pytest.raises(Refusal, match="FOR"):
        table.act(set_abilities, names={"STR": ""})


def test_a_preview_heads_scores_by_their_names_and_apart_from_skills(table):
    table.act(set_abilities, names={"WIS": "POW"}, added=["Climb"])
    said = text(send(table, "Name,POW,Climb,Skill: Climb\nWren,12,85,VERSED"))
    assert "Skill: Climb ROOKIE → VERSED" in said
    assert re.search(r"Name POW (Skill: Climb Climb|Climb Skill: Climb) Wren", said)


def test_a_skill_is_rolled_while_a_score_of_its_name_is_called_for(table):
    table.act(set_abilities, added=["Climb"])
    table.act(editing.edit, fresh(table.wren), scores={"Climb": 12})
    table.act(calls.call_check, [fresh(table.wren)], "Climb", ask=True)
    table.post(table.owner, "roll", table.wren, skill="Climb", **table.sees_call(table.wren))
    assert [entry.call for entry in table.entries("roll")] == [None]
    assert fresh(table.wren).called
