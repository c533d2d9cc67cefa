from datetime import timedelta

import pytest
from django.utils import timezone

from rules.systems import SYSTEMS
from sheets.levels import actions as levels
from sheets.rolling.actions import rolls
from tests.table import Table, everything, form_data, fresh, text


def save(table, **changes):
    shown = form_data(table.get(table.gm, "house-rules"))
    return table.post(table.gm, "house-rules", **shown | changes)


def skill(table, name):
    return table.campaign.skills.get(name=name)


def merge(table, spelling, into):
    return table.post(table.gm, "merge-skill", skill(table, spelling), into=skill(table, into).pk)


def line(table, entry):
    return table.get(table.owner, "entry", entry).context["lines"][0].text


@pytest.mark.parametrize("system", ["letters", "pips", "ticks"])
def test_every_switch_can_be_changed_and_is_logged(db, system):
    table = Table(system, wren=False)
    save(table)
    assert not table.entries("rules")
    switches = {
        name: each for name, each in SYSTEMS[system].house.switches().items() if name != "ladder"
    }
    wanted = {name: list(each.choices)[-1] for name, each in switches.items()}
    wanted |= {"tick_top": 18, "untrained": 5} if system == "ticks" else {}
    assert save(table, **wanted).status_code == 302
    house = fresh(table.campaign).rules.house
    assert {name: getattr(house, name) for name in wanted} == wanted
    [entry] = table.entries("rules")
    said = line(table, entry)
    assert all(house.label_of(name) in said for name in switches)


def test_the_page_has_this_systems_switches_with_their_effects(table):
    said = text(table.get(table.gm, "house-rules"))
    assert "a ROOKIE reaches NOVICE in about 27 attempts instead of 108" in said
    assert "Scoundrel" not in said
    assert table.get(table.owner, "house-rules").status_code == 403


def test_the_ladders_length_is_fixed(table):
    save(table, ladder="long")
    assert len(fresh(table.campaign).rules.ladder) == 7


def test_old_entries_read_as_they_were_rolled(table):
    entry = table.roll("Climb", 5, 6)
    was = line(table, entry)
    save(table, **{"word-3": "знаток", "dice-2": "2D4"})
    table.post(table.gm, "rename-skill", skill(table, "Climb"), name="Scale")
    assert line(table, entry) == was == "Wren: Climb [5] Success rolled again [6] wrote N in NOVICE"
    assert "33% chance" in text(table.get(table.owner, "entry", entry))
    assert table.sheet()["Scale"] == "ROOKIE+З"
    assert line(table, table.roll("Scale", 2, 3, 4, 4)).endswith("wrote Н in ЗНАТОК")
    table.undo(entry)
    assert table.sheet()["Scale"] == "ROOKIE+З"


def test_a_sealed_roll_earns_what_it_did_when_it_fell(table):
    entry = table.roll("Climb", 6, 1, sealed=True)
    save(table, max_on_attempt=True)
    table.act(rolls.reveal, entry)
    assert table.sheet()["Climb"] == "ROOKIE"


@pytest.mark.parametrize(
    ("name", "typed", "reason"),
    [
        ("word-3", "Ad", "3 to 12 letters"),
        ("word-3", "rookie", "Two ratings have the same word"),
        ("dice-3", "d1", "Write dice like d8 or 2d6"),
    ],
)
def test_a_bad_ladder_is_refused_and_the_form_kept(table, name, typed, reason):
    before = everything()
    response = save(table, buy_rolls=True, **{name: typed})
    assert reason in text(response)
    assert (form_data(response)[name], form_data(response)["buy_rolls"]) == (typed, ["True"])
    assert everything() == before


def test_a_skill_is_tied_to_an_ability(table):
    save(table, ability_skills="letters", **{f"tie-{skill(table, 'Climb').pk}": "DEX"})
    assert "Climb (DEX)" in text(table.get(table.owner, "create"))
    assert "Tied here: Climb to DEX." in text(table.get(table.owner, "rules"))


def test_two_open_pages_keep_each_others_changes(table):
    stale = form_data(table.get(table.gm, "house-rules"))
    save(table, buy_rolls=True)
    table.post(table.gm, "house-rules", **stale | {"max_on_attempt": True})
    house = fresh(table.campaign).rules.house
    assert (house.buy_rolls, house.max_on_attempt) == (True, True)


def test_a_new_base_moves_every_skill_and_loses_nothing(pips):
    moss = pips.character("Moss", {"Climb": "9+2"})
    save(pips, base_pips=6)
    assert pips.sheet(moss) == {"Climb": "12", "Search": "6"}
    save(pips, base_pips=1)
    assert pips.sheet(moss) == {"Climb": "9+2", "Search": "1"}


def test_what_a_slot_buys_is_fixed_once_somebody_has_one(pips):
    pips.character("Moss", slots=1)
    assert "has Scoundrel slots already" in text(save(pips, scoundrel="fixed"))
    assert fresh(pips.campaign).rules.house.scoundrel == "extra"


def test_an_old_name_means_the_renamed_skill_for_six_hours(table):
    table.post(table.gm, "rename-skill", skill(table, "Climb"), name="Scale")
    table.roll("climb", 6, 6)
    assert table.sheet() == {"Scale": "ROOKIE+N", "Search": "ROOKIE"}
    table.roll("Climb", 1, now=timezone.now() + timedelta(hours=6))
    assert table.sheet() == {"Climb": "ROOKIE", "Scale": "ROOKIE+N", "Search": "ROOKIE"}


def test_renaming_to_a_taken_name_points_to_merging(table):
    response = table.post(table.gm, "rename-skill", skill(table, "Climb"), name="search")
    assert "Merge the two instead" in text(response)


@pytest.mark.parametrize(
    ("skills", "stands", "corrected"),
    [
        ({"Climb": "NOVICE", "Climbing": "VERSED+E"}, "VERSED+E", True),
        ({"Climb": "NOVICE", "Climbing": "ROOKIE+N"}, "NOVICE", True),
        ({"Climb": "NOVICE", "Climbing": "NOVICE"}, "NOVICE", False),
    ],
)
def test_the_higher_value_stands_in_a_merge(table, skills, stands, corrected):
    moss = table.character("Moss", skills)
    merge(table, "Climbing", "Climb")
    assert table.sheet(moss) == {"Climb": stands, "Search": "ROOKIE"}
    assert bool(table.entries("correction")) == corrected


def test_a_sheet_with_one_spelling_keeps_its_value(table):
    moss, fern = (
        table.character("Moss", {"Swim": "UNABLE"}),
        table.character("Fern", {"Dive": "d8"}),
    )
    merge(table, "Swim", "Dive")
    assert (table.sheet(moss)["Dive"], table.sheet(fern)["Dive"]) == ("UNABLE", "NOVICE")
    assert "Dive" not in table.sheet()


def test_both_histories_and_the_old_spelling_outlive_a_merge(table):
    old = [table.roll("Climbing", 5, 6), table.roll("Climb", 2)]
    were = [line(table, entry) for entry in old]
    merge(table, "Climbing", "Climb")
    assert [line(table, entry) for entry in old] == were
    assert "Climb ROOKIE → ROOKIE+N (Climbing merged into Climb)" in line(
        table, table.entries()[-1]
    )
    table.roll("climbing", 5, 6)
    assert table.sheet() == {"Climb": "ROOKIE+NO", "Search": "ROOKIE"}


def test_a_chosen_skill_stays_chosen_through_a_merge(db):
    table = Table("pips", scoundrel="fixed")
    moss = table.character("Moss", slots=1, chosen=["Climbing"])
    merge(table, "Climbing", "Climb")
    table.act(levels.set_level, moss, 2)
    assert table.sheet(moss) == {"Climb": "2", "Search": "1"}
