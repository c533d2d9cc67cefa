"""A death, from the sheet to the fallen, and records with the longest names."""

from playwright.sync_api import expect

from campaign import limits
from tests.browser.pages import assert_accessible, button, link, menu, press
from tests.homebrew import LONGEST, rungs
from tests.sheets.history.logs import correct
from tests.table import Table, fresh


def test_a_player_tells_of_a_death_and_adds_last_words_later(phone):
    table, long = Table(rungs=rungs(LONGEST)), "m" * limits.NAME
    rules = fresh(table.campaign).rules
    correct(table, long, rules.label(rules.next_grade(rules.untrained) - 1))
    table.roll(long, *rules.lucky_roll(rules.untrained)[0])
    page = phone(table.owner, table.url("sheet", table.wren))
    press(link(menu(page, "sheet-menu"), "Retire or mark dead"))
    expect(page.get_by_label("Dead", exact=True)).to_be_visible()
    expect(page.get_by_label("Cause of death")).to_be_hidden()
    page.get_by_label("Dead", exact=True).check()
    page.get_by_label("Cause of death").fill("w" * limits.LINE)
    press(button(page, "Save"))
    expect(page.locator("#who")).to_contain_text("Dead")

    page.goto(table.url("fallen"))
    press(link(page, "Change the epitaph"))
    page.get_by_label("Last words").fill("It looks safe")
    press(button(page, "Save"))
    expect(page.get_by_role("blockquote")).to_have_text("It looks safe")
    assert_accessible(page)
    page.goto(table.url("records"))
    expect(page.locator("#chase")).to_contain_text("1 attempt")
    assert_accessible(page)
