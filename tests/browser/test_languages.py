"""People with different languages at one table."""

import re

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.pages import SMALLEST, button, menu, next_roll, on_top, press, tray
from tests.table import Table


def test_two_people_each_see_their_own_language_on_one_live_page(phone, laptop):
    table = Table()
    german = laptop(table.other, table.url("party"), locale="de-DE")
    english = laptop(table.gm, table.url("party"))
    spanish = phone(table.owner, table.url("sheet", table.wren), locale="es")
    next_roll(spanish)
    spanish.locator("#typed-dice").fill("2w6x1000 >= 1")
    spanish.locator("#roll-dice").click()
    expect(spanish.locator("#tray")).to_contain_text("Éxito")
    for page, said in (german, "2W6×1000.*Erfolg"), (english, "2d6×1000.*Success"):
        expect(page.locator("main")).to_contain_text(re.compile(said))


def test_a_german_roll_and_a_call_leave_a_small_phone_room(phone):
    table = Table()
    table.roll("Climb", 6, 1)
    table.post(
        table.gm,
        "everyone-rolls",
        skill="Search",
        characters=[table.wren.pk],
        how="open",
        modifier=-1,
        ask="yes",
    )
    page = phone(table.owner, table.url("sheet", table.wren), locale="de-DE", viewport=SMALLEST)
    assert page.locator(".asked").bounding_box()["height"] < 90
    expect(on_top(page)).to_contain_text("−1")
    outcome = tray(page).locator(".says b", has_text="Kein Buchstabe")
    assert outcome.evaluate("words => words.scrollWidth <= words.clientWidth")
    page.context.set_offline(True)
    page.locator("#answer").click()
    expect(button(page, "Erneut versuchen")).to_be_visible()
    assert page.locator("#tray .waits").bounding_box()["height"] < 100


def test_a_language_is_chosen_before_joining_and_at_the_table(phone):
    table = Table()
    page = phone(None, reverse("join", args=[table.campaign.join_code]))
    page.get_by_role("textbox").fill("Jür")
    button(page, "Deutsch").click()
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page.get_by_role("textbox")).to_have_value("Jür")
    press(page.locator("button.primary"))
    menu(page).locator(f"a[href='{table.url('people')}']").click()
    expect(page.locator("html")).to_have_attribute("lang", "de")
    press(button(page, "Français"))
    expect(page.locator("html")).to_have_attribute("lang", "fr")
