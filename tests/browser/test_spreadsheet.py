"""Bringing a party in, on a phone."""

from playwright.sync_api import expect

from tests.browser.pages import assert_accessible, button, field, link, menu, press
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
