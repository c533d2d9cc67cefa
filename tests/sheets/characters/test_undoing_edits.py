"""What everybody reads on a sheet comes back with Undo, however it was replaced."""

from contextlib import nullcontext

import pytest

from rules.refusal import Refusal
from sheets.characters.actions import editing
from sheets.gear import actions as gear
from sheets.log.actions.cancelling import TooLate, cancel
from tests.sheets.files.test_round_trip import assert_comes_back
from tests.sheets.spreadsheets.samples import bring_in
from tests.table import form_data, fresh, text

WRITTEN = {
    "gear": "Rope\r\n6 torches",
    "notes": "Owes Ash a favour",
    "class_name": "Ranger",
    "background": "Once a sailor",
    "scores": {"STR": 13},
}


@pytest.fixture
def moss(table):
    return table.character("Moss", seat=table.owner, **WRITTEN)


def written(character):
    return {name: getattr(fresh(character), name) for name in WRITTEN}


def by_hand(table, moss):
    page = form_data(table.get(table.gm, "edit-character", moss))
    typed = {"gear": "Sack", "notes": "", "class_name": "Cook", "background": "", "STR": 4}
    table.post(table.gm, "edit-character", moss, **page | typed)


def by_spreadsheet(table, moss):
    cells = "Name,Gear,Notes,Class,Background,STR\nMoss,Sack,New,Cook,Farmer,4"
    bring_in(table, cells, existing="update")


@pytest.mark.parametrize("replace", [by_hand, by_spreadsheet])
def test_the_sheet_offers_undo_and_all_of_it_comes_back(table, moss, replace):
    replace(table, moss)
    assert all(now != WRITTEN[name] for name, now in written(moss).items())
    [entry] = table.entries("edit")
    assert table.url("undo", entry) in table.get(table.gm, "sheet", moss).text
    assert_comes_back(table.campaign)
    table.post(table.gm, "undo", entry)
    assert written(moss) == WRITTEN


def test_an_undo_takes_back_all_that_its_line_says_and_no_more(table, moss):
    table.act(editing.edit, moss, notes="New", private_notes="A spy", name="Fern", by=table.owner)
    rest, texts = table.entries("edit")
    with pytest.raises(Refusal, match="That cannot be undone"):
        table.undo(rest)
    table.undo(texts, by=table.owner)
    moss = fresh(moss)
    assert (moss.name, moss.notes, moss.private_notes) == ("Fern", WRITTEN["notes"], "A spy")


def test_an_undo_overwrites_nothing_newer_and_the_old_words_can_still_be_copied(table, moss):
    table.act(editing.edit, moss, gear="2 sacks")
    [entry], used = table.entries("edit"), table.act(gear.count, moss, "sacks", -1)
    with pytest.raises(Refusal, match="changed since"):
        table.undo(entry)
    assert "Rope 6 torches" in text(table.get(table.owner, "entry", entry))
    assert "Rope" not in text(table.get(table.other, "entry", entry))
    table.undo(used)
    table.undo(entry)
    assert written(moss) == WRITTEN


def test_saving_another_box_does_not_rewrite_gear_for_its_line_endings(table, moss):
    page = form_data(table.get(table.owner, "edit-character", moss))
    table.post(table.owner, "edit-character", moss, **page | {"notes": "New"})
    assert fresh(moss).gear == WRITTEN["gear"]


@pytest.mark.parametrize(
    ("typed", "says", "notes"),
    [
        ({"notes": "New"}, "", WRITTEN["notes"]),
        ({"name": "Fern"}, "has no Undo", WRITTEN["notes"]),
        ({"notes": "New", "name": "Fern"}, "it stands", "New"),
    ],
)
def test_cancel_takes_back_all_of_an_edit_or_none(table, moss, typed, says, notes):
    page = form_data(table.get(table.owner, "edit-character", moss))
    table.post(table.owner, "edit-character", moss, **page | typed, key="a" * 16)
    with pytest.raises(TooLate, match=says) if says else nullcontext():
        table.act(cancel, "a" * 16, by=table.owner)
    assert fresh(moss).notes == notes
