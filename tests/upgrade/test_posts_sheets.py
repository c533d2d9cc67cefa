"""The released POSTs that make and change characters."""

from tests.upgrade.clients import hidden_fields
from tests.upgrade.release import part
from tests.upgrade.tables import EXPERT, NOVICE, ROOKIE, UNABLE, VERSED

TEXTS = {"class_name": "Burglar", "background": "Sweep", "gear": "Rope", "notes": "Owes Ash"}
NUMBERS = {"level": 2, "xp": 2100, "hp": 4, "hp_max": 7, "coin": 12}
SCORES = {"STR": 9, "DEX": 14, "CON": 10, "INT": 11, "WIS": 12, "CHA": 10}


def assert_has_details(table, name):
    expected = TEXTS | NUMBERS | {"scores": SCORES, "seat_id": table.seat("Olive")["id"]}
    assert part(table.character(name), expected) == expected


def details(table):
    return TEXTS | NUMBERS | SCORES | {"seat": table.seat("Olive")["id"]}


def test_a_letters_character_is_made_by_the_rules(letters):
    climb = letters.skill("Climb")
    letters.set_rules({f"tie-{climb}": "DEX"}, ability_skills="letters")
    choices = {"trade": "Locks", "versed": "on", "thief": "on", f"tied-{climb}": "1"}
    choices |= {"unable-1": "Swim", "unable-2": "Ride", "novice-1": "Search"}
    letters.gm.submit(f"{letters.url}/characters/new/", details(letters) | choices, name="Pike")
    assert_has_details(letters, "Pike")
    sheet = letters.sheets()["Pike"]
    assert sheet["waiting"] == 1
    assert sheet["skills"] == {
        "Locks": VERSED,
        "Search": NOVICE,
        "Climb": ROOKIE + 1,
        "Swim": UNABLE,
        "Ride": UNABLE,
    }


def test_a_pips_character_is_made_by_the_rules(pips):
    pips.set_rules(scoundrel="head_start")
    choices = {"slots": 1, "chosen": "Tinker", f"place-{pips.skill('Climb')}": 2}
    choices |= {"other": "Sail", "place-other": 1}
    pips.gm.submit(f"{pips.url}/characters/new/", details(pips) | choices, name="Pike")
    assert_has_details(pips, "Pike")
    sheet = pips.sheets()["Pike"]
    assert (sheet["skills"], sheet["waiting"]) == ({"Tinker": 25, "Climb": 10, "Sail": 5}, 2)


def test_a_character_is_copied_from_paper(letters):
    skills = {f"skill-{letters.skill('Climb')}": "NOVICE+VE"}
    skills |= {"other-20": "Sail", "other-20-value": "EXPERT"}
    letters.gm.submit(f"{letters.url}/characters/paper/", details(letters) | skills, name="Pike")
    assert_has_details(letters, "Pike")
    assert letters.sheets()["Pike"]["skills"] == {"Climb": NOVICE + 2, "Sail": EXPERT}


def test_a_sheet_is_edited(letters):
    path = f"{letters.sheet_url('Wren')}/edit/"
    seen = hidden_fields(letters.gm.read(path))["seen"]
    letters.gm.submit(path, TEXTS | SCORES, name="Lark", guild="Night Market", seat="", seen=seen)
    expected = TEXTS | {"scores": SCORES, "guild": "Night Market", "seat_id": None, "thief": False}
    assert part(letters.character("Lark"), expected) == expected


def test_a_scoundrels_skills_are_chosen(pips):
    pips.set_rules(scoundrel="fixed")
    pips.gm.submit(f"{pips.sheet_url('Wren')}/edit/", name="Wren", slots=1, chosen="Climb")
    assert pips.character("Wren")["slots"] == 1
    assert pips.held("Wren", "Climb")["chosen"]


def test_a_status_is_set(letters):
    for status in ("retired", "active", "dead"):
        letters.player.submit(f"{letters.sheet_url('Wren')}/status/", status=status)
        assert letters.character("Wren")["status"] == status


def test_counters_are_changed(letters):
    sheet = letters.sheet_url("Wren")
    letters.player.submit(f"{sheet}/change/hp/", amount="5/12", seen="9/11")
    letters.player.submit(f"{sheet}/change/xp/", amount="+250")
    answer = letters.player.submit(f"{sheet}/change/coin/", amount="-3", next=f"{letters.url}/")
    assert answer.headers["Location"] == f"{letters.url}/"
    expected = {"hp": 5, "hp_max": 12, "xp": 400, "coin": 47}
    assert part(letters.character("Wren"), expected) == expected


def test_skills_are_corrected(letters):
    fields = {f"skill-{letters.skill('Climb')}": "VERSED", "why": "Misread"}
    fields |= {"other-1": "Sail", "other-1-value": "NOVICE"}
    letters.gm.submit(f"{letters.sheet_url('Wren')}/correct/", fields)
    assert letters.sheets()["Wren"]["skills"] == {"Climb": VERSED, "Sail": NOVICE}
    assert "Misread" in letters.gm.csv(f"{letters.url}/history/log.csv")[-1]["What happened"]


def test_a_thiefs_levels_are_placed_and_rolled(letters):
    sheet = letters.sheet_url("Wren")
    letters.player.submit(f"{sheet}/level/", level=3)
    assert part(letters.character("Wren"), ["level", "waiting"]) == {"level": 3, "waiting": 2}
    letters.player.submit(f"{sheet}/spend/roll/", real="on", faces="1 6")
    placed = {f"place-{letters.skill('Climb')}": 2, "other": "Sail", "place-other": 1}
    letters.player.submit(f"{sheet}/spend/", placed)
    after = letters.sheets()["Wren"]
    assert after["skills"] == {"Climb": ROOKIE + 2, "Search": ROOKIE + 1, "Sail": ROOKIE + 1}
    assert after["waiting"] == 0


def test_a_levels_pips_are_placed(pips):
    sheet = pips.sheet_url("Wren")
    pips.player.submit(f"{sheet}/level/", level=2)
    pips.player.submit(f"{sheet}/spend/", {f"place-{pips.skill('Climb')}": 1})
    assert (pips.value("Wren", "Climb"), pips.character("Wren")["waiting"]) == (5, 1)


def test_the_party_is_rewarded(letters):
    letters.gm.submit(f"{letters.url}/characters/paper/", name="Moss")
    both = [each["id"] for each in letters.rows("sheets_character")]
    letters.gm.submit(f"{letters.url}/reward/", characters=both, xp=100, coin=10, share="split")
    letters.gm.submit(f"{letters.url}/reward/", characters=both, xp=1, share="each")
    party = letters.rows("sheets_character")
    assert [(each["xp"], each["coin"]) for each in party] == [(201, 55), (51, 5)]


def test_pasted_cells_update_or_skip_a_sheet(letters):
    cells = {"pasted": "Name\tClimb\nWren\tVERSED\nMoss\tNOVICE"}
    letters.bring_in(cells, existing="skip")
    assert letters.sheets()["Wren"]["skills"] == {}
    assert letters.value("Moss", "Climb") == NOVICE
    letters.bring_in(cells, existing="update")
    assert letters.value("Wren", "Climb") == VERSED


def test_a_preview_is_swapped_and_leaves_a_row_out(letters):
    path, pasted = f"{letters.url}/characters/import/", "Name,Moss\nClimb,NOVICE\nMood,grim"
    first = hidden_fields(letters.gm.submit(path, pasted=pasted, expect=422))
    choices = {"cells": first["cells"], "swap": "on", "leave_out": "row-2"}
    seen = hidden_fields(letters.gm.submit(path, choices, expect=200))["seen"]
    letters.gm.submit(path, choices, seen=seen, confirm="yes")
    assert letters.sheets()["Moss"]["skills"] == {"Climb": NOVICE}
