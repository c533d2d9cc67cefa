"""Every page follows other dice and other words, and stored values keep their meaning (B8)."""

import pytest

from rules.ladder import build_ladder
from rules.refusal import Refusal
from sheets.house_rules.actions import set_rules
from sheets.training.actions import mentors
from tests.homebrew import GERMAN, rungs
from tests.table import Table, form_data, fresh, text


@pytest.mark.parametrize(
    ("system", "change"),
    [
        ("letters", {"rungs": build_ladder(rungs(GERMAN))}),
        ("pips", {"pip_die": 6}),
        ("pips", {"tallies_per_pip": 3}),
    ],
)
def test_the_scale_is_fixed_once_there_is_a_character(db, system, change):
    Table(system, wren=False).act(set_rules, **change)
    with pytest.raises(Refusal, match="There is a character"):
        Table(system).act(set_rules, **change)


def test_or_a_mentor(db):
    table = Table(wren=False)
    table.act(mentors.write_down, None, {"Climb": 30}, name="Ash")
    page = form_data(table.get(table.gm, "house-rules"))
    refused = table.post(table.gm, "house-rules", **page | {"word-3": "Lehrling"})
    assert "cannot change its length" in text(refused)
    assert table.post(table.gm, "house-rules", **page | {"word-3": "Könner"}).status_code == 302


def test_a_form_without_the_newer_rules_leaves_them_as_they_are(db):
    table = Table("pips", pip_die=8)
    sent = {"base_pips": 3, "double_twelve": False, "scoundrel": "extra", "show_odds": True}
    assert table.post(table.gm, "house-rules", **sent).status_code == 302
    house = fresh(table.campaign).rules.house
    assert (house.pip_die, house.base_pips, house.tallies) == (8, 3, True)


def test_the_log_words_a_change_in_the_tables_own_numbers(db):
    table, pips = Table(target=4), Table("pips", pip_die=6)
    table.act(set_rules, training_target=6)
    pips.act(set_rules, double_twelve=True)
    assert "A student learns on: 4 or more → 5 or more" in text(table.get(table.gm, "history"))
    assert "Two 6s in a row always fail: Off → On" in text(pips.get(pips.gm, "history"))


def test_tallies_that_were_earned_stay_when_they_are_switched_off(pips):
    pips.roll("Climb", 1)
    pips.act(set_rules, tallies=False)
    pips.roll("Climb", 1)
    assert pips.sheet()["Climb"] == "1+1"


def test_the_rules_page_and_the_printed_sheet_follow(db):
    letters = Table(rungs=rungs(GERMAN), target=4, training_target=6)
    said = text(letters.get(letters.owner, "rules"))
    assert (
        said.index("4 or more succeeds")
        < said.index("Success rolled again")
        < said.index("The odds")
    )
    assert "Any other total of 5 or more" in said
    assert "LAIE d6 50.0% 1/2 16.67% 1/6 8.3% 1/12 96" in said
    assert "4 or more succeeds" in text(letters.get(letters.owner, "print-blank"))

    six = Table("pips", pip_die=6, tallies=False, level_pips=0, scoundrel="specialist")
    tam = six.character("Tam", slots=2)
    said = text(six.get(six.owner, "rules")) + text(six.get(six.owner, "print-sheet", tam))
    assert "Each new level brings 4 pips to place" in said
    assert [word for word in ("d12", "twelve", "Mean attempts", "too harsh") if word in said] == []


def test_a_party_comes_back_from_its_spreadsheet_and_its_pages_draw(db):
    table = Table("pips", pip_die=20, tallies_per_pip=10, base_pips=2)
    tam = table.character("Tam", {"Climb": "19+9"}, seat=table.owner)
    assert "19+9" in text(table.get(table.gm, "download-party"))
    preview = table.post(table.gm, "import-party", pasted="Name,Climb\nMoss,14 in 20")
    assert "Moss 14" in text(preview)
    table.roll("Climb", 1, character=tam)
    assert "earned 1 tally, now 20 pips" in text(table.get(table.owner, "sheet", tam))
