"""The GM's fields, from the settings to a roll."""

import re

from playwright.sync_api import expect

from sheets.fields import actions as field_actions
from tests.browser.pages import assert_accessible, button, die, field, link, press, result, tab
from tests.table import Table, fresh


def test_the_gm_adds_moves_and_removes_fields(phone):
    table = Table()
    page = phone(table.gm, table.url("fields"))
    rows = page.locator(".field-rows bdi")
    button(page, "Add the old-school set").click()
    expect(rows).to_have_count(8)

    link(page, "Add a field").click()
    field(page, "Name").fill("Morale")
    expect(field(page, "The check’s dice")).to_be_hidden()
    field(page, "A check: roll at or under the number").check()
    field(page, "The check’s dice").fill("2d6")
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
