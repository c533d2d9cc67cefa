"""A message about one thing is not shown where it would seem to be about another."""

from playwright.sync_api import expect

from tests.browser.bad_wifi.proxy import reconnect
from tests.browser.pages import (
    die,
    link,
    on_top,
    press,
    tab,
)


def test_a_dialog_shows_nothing_that_was_said_before_it(sheet, wifi):
    tab(sheet, "Gear").tap()
    wifi.cut = True
    for _ in "12":
        press(link(sheet, "Move coin"))
        expect(sheet.get_by_text("That did not open")).to_have_count(1)
    sheet.evaluate("say('not-done', {label: 'Rope'})")
    reconnect(wifi, sheet)
    press(link(sheet, "Move coin"))
    expect(sheet.get_by_role("dialog")).to_be_visible()
    expect(sheet.get_by_text("That did not open")).to_have_count(0)
    expect(sheet.get_by_text("Rope")).to_be_hidden()
    sheet.keyboard.press("Escape")
    expect(on_top(sheet)).to_contain_text("Rope")


def test_an_earlier_cancel_is_not_told_of_once_the_same_is_done_again(sheet, wifi):
    wifi.cut = True
    sheet.evaluate("say('cancelled', {label: 'Climb'})")
    expect(sheet.get_by_text("is cancelled")).to_have_count(1)
    die(sheet, "Climb").tap()
    assert sheet.get_by_text("is cancelled").count() == 0
