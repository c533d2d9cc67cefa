"""The GM's fields, from the settings to a roll."""

from playwright.sync_api import expect

from tests.browser.pages import assert_accessible, button, field, link, press
from tests.table import Table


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
    page.screenshot(path="/tmp/f2.png")  # SHOT
    press(button(page, "Add to every sheet"))
    expect(rows.nth(3)).to_have_text("Morale")
    press(button(page, "Move Morale up"))
    expect(rows.nth(2)).to_have_text("Morale")
    page.screenshot(path="/tmp/f1.png", full_page=True)  # SHOT
    assert_accessible(page)

    link(page, "Change Move").click()
    link(page, "Remove").click()
    press(button(page, "Remove Move"))
    expect(rows).to_have_count(8)
