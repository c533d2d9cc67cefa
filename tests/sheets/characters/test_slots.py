"""No pip that a slot should bring is lost to a slip."""

import pytest

from rules.pips.house import IN_SIX
from sheets.campaigns.skill_list.actions import merge_skills
from sheets.characters.actions import creation, editing
from sheets.files.audit import differences
from sheets.levels import actions as levels
from sheets.models import Character
from tests.table import Table, form_data, fresh, text


def send(table, route, **typed):
    page = form_data(table.get(table.gm, *route))
    return table.post(table.gm, *route, **page | typed)


@pytest.mark.parametrize("form", ["create", "copy-from-paper", "edit-character"])
@pytest.mark.parametrize(
    ("typed", "question"),
    [
        ({"slots": 2, "chosen": "Search\nClmb"}, "Climb? Type that if so"),
        ({"class_name": "specialist"}, "Only slots bring"),
        ({"class_name": "Scoundrel", "slots": 0}, "Only slots bring"),
    ],
)
def test_it_is_asked_about_once(db, form, typed, question):
    table = Table("pips", scoundrel="fixed")
    route = [form, table.wren] if form == "edit-character" else [form]
    asked = send(table, route, name="Moss", **typed)
    assert question in text(asked)
    assert not table.campaign.skills.filter(name="Clmb")
    assert table.post(table.gm, *route, **form_data(asked)).status_code == 302
    moss = Character.objects.get(name="Moss")
    assert send(table, ["edit-character", moss], notes="Asked already").status_code == 302


def test_a_slot_with_no_chosen_skill_is_asked_about(db):
    table = Table("pips", scoundrel="fixed")
    for route in ["copy-from-paper"], ["edit-character", table.wren]:
        asked = send(table, route, name="Moss", slots=2, chosen="Climb")
        assert "A slot with no chosen skill brings nothing" in text(asked)


def test_where_only_a_specialist_has_pips_the_form_says_so(db):
    table = Table("pips", **IN_SIX.to_json())
    typed = {"name": "Moss", f"place-{table.campaign.skills.first().pk}": 2}
    page = text(send(table, ["create"], **typed))
    assert "Specialist slots" in page
    assert "Only a character with slots has pips to place" in page
    assert "from 1 to 0" not in page
    send(table, ["create"], **typed, slots=1)
    moss = Character.objects.get(name="Moss")
    assert "A Specialist with 1 slot" in text(table.get(table.gm, "sheet", moss))


def place(table, character, skill, pips):
    Character.objects.filter(pk=character.pk).update(slots=1)
    table.act(levels.set_level, fresh(character), 2)
    table.act(levels.place, fresh(character), {skill: pips})


def merge(table, *names):
    table.act(merge_skills, *(table.campaign.skills.get(name=name) for name in names))
    assert not list(differences(fresh(table.campaign)))


@pytest.mark.parametrize("names", [("Clmb", "Climb"), ("Climb", "Clmb")])
@pytest.mark.parametrize(("way", "level"), [("head_start", 1), ("fixed", 2), ("fixed", 4)])
def test_a_merge_loses_no_pip_that_a_level_brought(db, names, way, level):
    table = Table("pips", scoundrel=way)
    build = {"slots": 1, "chosen": ["Clmb"], "placed": {"Climb": 3}, "level": level}
    moss = table.act(creation.create, "Moss", **build)

    def pips():
        return sum(int(label) - 1 for label in table.sheet(moss).values()) + fresh(moss).waiting

    before = pips()
    merge(table, *names)
    assert pips() == before
    assert moss.sheet_skills.get(chosen=True).skill.name == names[1]
    assert "Unspent awards +" in text(table.get(table.gm, "history"))


def test_what_was_only_written_down_twice_is_not_doubled(pips):
    moss = pips.character("Moss", {"Climb": "4", "Clmb": "3"})
    pips.act(editing.correct, pips.wren, {"Climb": 20, "Clmb": 20})
    merge(pips, "Clmb", "Climb")
    assert (pips.sheet(moss)["Climb"], fresh(moss).waiting, fresh(pips.wren).waiting) == ("4", 0, 0)


def test_a_second_merge_gives_back_only_what_was_gained_in_the_value_that_won_the_first(pips):
    paper = {"Hide": "2", "Hiding": "5", "Stealth": "9"}
    rue, pol = pips.character("Rue", paper), pips.character("Pol", paper)
    place(pips, pol, "Hiding", 3)
    merge(pips, "Hiding", "Hide")
    merge(pips, "Hide", "Stealth")
    assert (fresh(rue).waiting, fresh(pol).waiting) == (0, 3)


@pytest.mark.parametrize(("corrected", "back"), [("6+1", 3), ("7", 3), ("4", 1), ("2", 0)])
def test_a_correction_leaves_the_pips_that_were_placed_to_be_given_back(pips, corrected, back):
    pol = pips.character("Pol", {"Climb": "8", "Climbing": "3"})
    place(pips, pol, "Climbing", 3)
    pips.act(editing.correct, fresh(pol), {"Climbing": pips.campaign.rules.parse(corrected)})
    merge(pips, "Climbing", "Climb")
    assert fresh(pol).waiting == back


@pytest.mark.parametrize("names", [("Climbing", "Climb"), ("Climb", "Climbing")])
def test_a_tie_gives_back_what_was_placed_in_either_and_only_once(pips, names):
    tia = pips.character("Tia", {"Climbing": "4", "Scale": "9"})
    place(pips, tia, "Climb", 3)
    merge(pips, *names)
    assert fresh(tia).waiting == 3
    merge(pips, names[1], "Scale")
    assert fresh(tia).waiting == 3


def test_an_undone_placement_wins_no_merge(pips):
    tia = pips.character("Tia", {"Climb": "4", "Scale": "9"})
    place(pips, tia, "Climbing", 1)
    pips.act(levels.place, fresh(tia), {"Climbing": 2})
    pips.act(levels.set_level, fresh(tia), 3)
    pips.act(levels.place, fresh(tia), {"Climbing": 1})
    pips.undo(pips.entries()[-3])
    merge(pips, "Climbing", "Climb")
    merge(pips, "Climb", "Scale")
    assert fresh(tia).waiting == 6
