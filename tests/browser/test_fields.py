"""The GM's fields, from the settings to a roll."""

import re

from playwright.sync_api import expect

from sheets.fields import actions as field_actions
from tests.browser.pages import (
    assert_accessible,
    assert_takes_large_text,
    button,
    die,
    field,
    link,
    press,
    result,
    tab,
)
from tests.table import Table, fresh


def test_the_gm_adds_moves_and_removes_fields(phone):
    table = Table()
    page = phone(table.gm, table.url("fields"))
    rows = page.locator(".field-rows [id^=field-] bdi")
    button(page, "Add the old-school set").click()
    expect(rows).to_have_count(8)

    link(page, "Add a field").click()
    field(page, "Name").fill("Morale")
    expect(field(page, "Dice")).to_be_hidden()
    field(page, "A check: roll at or under the number").check()
    field(page, "Dice").fill("2d6")
    press(button(page, "Add to every sheet"))
    expect(rows.nth(3)).to_have_text("Morale")
    press(button(page, "Move Morale up"))
    expect(rows.nth(2)).to_have_text("Morale")
    assert_accessible(page)

    link(page, "Change Move").click()
    link(page, "Remove").click()
    press(button(page, "Remove Move"))
    expect(rows).to_have_count(8)


def test_a_player_fills_in_stats_rolls_a_save_and_goes_up(phone):
    table = Table(wren=False)
    wren = table.character("Wren", seat=table.owner, hp=9, hp_max=11, xp=1300, scores={"DEX": 16})
    table.act(field_actions.add_old_school)
    page = phone(table.owner, wren.get_absolute_url())
    dialog = page.get_by_role("dialog")
    tab(page, "Stats").click()
    link(page, "Death Set").click()
    expect(field(dialog, "Death")).to_be_focused()
    field(dialog, "Death").fill("13")
    field(dialog, "AC").fill("6")
    press(button(dialog, "Save"))
    expect(page.locator("#who")).to_contain_text("AC 6")
    press(die(page, "Death"))
    expect(result(page)).to_contain_text(re.compile("Death.*(Success|Failure)", re.DOTALL))

    link(page, "Set XP for the next level").click()
    field(dialog, "XP needed for level 2").fill("1,200")
    press(button(dialog, "Save"))
    expect(link(page, "XP 1,300 of 1,200 for level 2")).to_be_visible()
    tab(page, "Skills").click()
    link(page, "Ready for level 2").click()
    field(dialog, "Hit points gained (optional)").fill("3")
    press(button(dialog, "Change level"))
    expect(page.get_by_text("Ready for level")).to_have_count(0)
    assert fresh(wren).hp_max == 14
    assert_accessible(page)


def test_a_pool_is_spent_in_a_run_of_taps_and_rolled_under_at_once(phone):
    table = Table()
    with table.write() as write:
        luck = field_actions.add_field(write, "Luck", kind="pool", dice="d100")
    table.act(field_actions.set_values, table.wren, {luck: "55/60"})
    page, gm = (phone(seat, table.wren.get_absolute_url()) for seat in (table.owner, table.gm))
    for each in page, gm:
        tab(each, "Stats").click()
    for _ in range(3):
        button(page, "Luck: one less").click()
    press(die(page, "Luck"))
    expect(result(page)).to_contain_text("needs ≤ 52")
    expect(gm.locator(".pool summary")).to_have_text("Luck 52/60")
    assert_accessible(page)
    assert_takes_large_text(page)


def test_the_gm_renames_adds_and_leaves_out_abilities_and_a_sheet_follows(phone):
    table = Table(wren=False)
    wren = table.character("Wren", seat=table.owner, scores={"STR": 16, "WIS": 9})
    sheet, page = phone(table.owner, wren.get_absolute_url()), phone(table.gm, table.url("fields"))
    tab(sheet, "Stats").click()
    link(page, "Change the ability scores").click()
    field(page, "Name of STR").fill("Might")
    field(page, "Leave out WIS").check()
    field(page, "Add more").fill("Willpower, Size")
    assert_accessible(page)
    press(button(page.get_by_role("dialog"), "Save"))
    names = ["Might", "DEX", "CON", "INT", "CHA", "Willpower", "Size"]
    expect(sheet.locator(".abilities small:first-of-type")).to_have_text(names)
    press(die(sheet, "Might"))
    expect(result(sheet)).to_contain_text("needs ≤ 16")
    assert_takes_large_text(sheet)
