"""What the scripts add to the htmx attributes in the templates."""

import re

import pytest
from playwright.sync_api import expect
from sheets.actions import undo

from tests.browser.pages import button, die, link, press, result


@pytest.mark.parametrize("script", ["morph", "live", "outbox", "dialog", "skillbook"])
def test_a_page_that_lost_a_script_works_as_it_does_without_any(phone, devices, table, script):
    page = phone(table.owner)
    page.route(re.compile(rf"/{script}\.js"), lambda route: route.abort())
    page.goto(table.url("sheet", table.wren))
    for skill in "Climb", "Search":
        die(page, skill).click()
        expect(result(page)).to_contain_text(skill)
    assert len(table.entries("roll")) == 2
    devices.faults.clear()  # skillbook.js throws, which is how it stops


def test_a_wifi_sign_in_page_is_not_shown_as_a_dialog(phone, table):
    table.roll("Climb", 2, by=table.owner)
    page = phone(table.owner, table.url("sheet", table.wren))
    page.route("**/undo/*", lambda route: route.fulfill(body="<h1>Accept our terms</h1>"))
    link(result(page), "Undo").click()
    expect(page.get_by_text("That did not open")).to_be_visible()
    expect(page.get_by_text("Accept our terms")).to_have_count(0)


def test_a_dialog_can_be_opened_as_a_tab(laptop, table):
    table.roll("Climb", 2, by=table.owner)
    page = laptop(table.owner, table.url("sheet", table.wren))
    with page.context.expect_page() as tab:
        link(result(page), "Undo").click(modifiers=["ControlOrMeta"])
    expect(button(tab.value, "Undo it")).to_be_visible()
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_a_redrawn_link_leads_where_it_now_says(phone, table):
    first = table.roll("Climb", 2, by=table.owner)
    page = phone(table.owner, table.url("sheet", table.wren))
    table.act(undo.undo, first)
    table.roll("Search", 2, by=table.owner)
    expect(result(page)).to_contain_text("Search")
    link(result(page), "Undo").click()
    expect(page.get_by_role("dialog")).to_contain_text("Search")


def test_the_outbox_speaks_in_the_words_of_the_page(phone, table):
    def reword(route):
        answer = route.fetch()
        english = "“{label}” and {count} more: not confirmed."
        route.fulfill(
            response=answer, body=answer.text().replace(english, "{count} after {label}.")
        )

    page, sheet = phone(table.owner), table.url("sheet", table.wren)
    page.route(f"**{sheet}", reword, times=1)
    page.route("**/roll/", lambda route: route.abort())
    page.goto(sheet)
    die(page, "Climb").click()
    press(die(page, "Search"))
    expect(page.get_by_role("alert")).to_contain_text("1 after Roll Climb. There was no answer.")
