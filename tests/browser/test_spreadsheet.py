"""Bringing a party in, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import assert_accessible, button, field, link, menu, press, unfold
from tests.sheets.spreadsheets.samples import PARTY, xlsx
from tests.table import Table, fresh


def test_a_gm_uploads_a_party_mends_it_and_confirms(phone):
    table = Table()
    gm = phone(table.gm, table.url("party"))
    link(menu(gm, "party-menu"), "From a spreadsheet").click()
    assert_accessible(gm)

    file = xlsx([*PARTY, ["Wren", "", "", "", 50]], K1="Mood", K2="grim")
    field(gm, "A file").set_input_files({"name": "party.xlsx", "mimeType": "", "buffer": file})
    button(gm, "Read it").click()
    expect(gm.get_by_text("Row 2, column K (Mood)")).to_be_visible()
    assert_accessible(gm)

    press(button(gm, "Leave out Mood"))
    expect(gm.get_by_text("These become new skills: Swim.")).to_be_visible()
    field(gm, "Update their sheets").check()
    assert_accessible(gm)

    gm.get_by_text("Change the cells").click()
    field(gm, "The cells").fill(field(gm, "The cells").input_value().replace("\t50", "\t60"))
    press(button(gm, "Import 3 characters"))
    expect(gm.get_by_text("XP 0 → 60")).to_be_visible()
    press(button(gm, "Import 3 characters"))
    expect(gm.get_by_text("Brought in 2 new characters, and updated 1.")).to_be_visible()
    assert fresh(table.wren).xp == 60
    assert table.campaign.characters.get(name="Éowyn").notes == PARTY[1][-1]


def paste(gm, table, cells):
    gm.goto(table.url("import-party"))
    field(gm, "Or paste the cells, with their headings").fill(cells)
    press(button(gm, "Read it"))


def mend(gm, cells):
    unfold(gm.locator("details", has=field(gm, "The cells")))
    field(gm, "The cells").fill(cells)


def test_what_was_mended_in_a_dropped_import_stays_out_of_the_next(table, phone):
    gm = phone(table.gm)
    paste(gm, table, "Name\tCoin\nKit\t1")
    mend(gm, "Name\tCoin\nKit\t2")
    press(button(gm, "Read again"))
    paste(gm, table, "Name\tCoin\nKit\t1")  # the same again, as after losing the Wi-Fi
    expect(field(gm, "The cells")).to_have_value("Name\tCoin\nKit\t2")

    paste(gm, table, "Name\tCoin\nKit\t500")
    press(button(gm, "Import 1 character"))
    expect(gm.get_by_text("Brought in 1 new character.")).to_be_visible()
    assert table.campaign.characters.get(name="Kit").coin == 500


def test_cells_that_are_retyped_with_commas_import_at_the_first_press(table, phone):
    gm = phone(table.gm)
    paste(gm, table, "Name,Coin\nKit,1")
    mend(gm, "Name,Coin\nKit,2")
    press(button(gm, "Read again"))
    press(button(gm, "Import 1 character"))
    expect(gm.get_by_text("Brought in 1 new character.")).to_be_visible()
    assert table.campaign.characters.get(name="Kit").coin == 2


@pytest.mark.parametrize("coin", [500, 1])
def test_a_file_replaces_what_was_mended(table, phone, coin):
    gm = phone(table.gm)
    paste(gm, table, "Name,Coin\nKit,1")
    mend(gm, "Name,Coin\nKit,2")
    press(button(gm, "Read again"))
    unfold(gm.locator("details", has=field(gm, "The cells")))
    file = {"name": "party.csv", "mimeType": "", "buffer": b"Name,Coin\nKit,%d" % coin}
    field(gm, "A file").set_input_files(file)
    press(button(gm, "Read again"))
    press(button(gm, "Import 1 character"))
    expect(gm.get_by_text("Brought in 1 new character.")).to_be_visible()
    assert table.campaign.characters.get(name="Kit").coin == coin


def test_enter_only_updates_the_preview(table, phone):
    gm = phone(table.gm)
    paste(gm, table, "Name,Coin,Mood\nKit,1,sad")
    field(gm, "Coin").check()
    with gm.expect_navigation():
        field(gm, "Coin").press("Enter")
    expect(button(gm, "Make Mood a field")).to_be_visible()


def test_a_column_stays_left_out_when_mending_moves_it(table, phone):
    gm = phone(table.gm)
    paste(gm, table, "Name,XP,Coin\nKit,5,7")
    unfold(gm.locator("details", has_text="Swap or leave out columns"))
    field(gm, "XP").check()
    mend(gm, "Name,Coin,XP\nKit,7,5")
    press(button(gm, "Read again"))
    expect(field(gm, "XP")).to_be_checked()
    expect(field(gm, "Coin")).not_to_be_checked()
