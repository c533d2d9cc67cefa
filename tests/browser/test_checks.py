"""The GM calls for an ability check, and a phone answers with one tap."""

from playwright.sync_api import expect

from sheets.models import Character
from tests.browser.pages import button, field, link, press, rolled
from tests.table import Table


def test_a_phone_answers_a_check_and_the_card_names_who_cannot(phone):
    table = Table()
    table.character("Bo")
    Character.objects.filter(pk=table.wren.pk).update(scores={"STR": 9})
    page = phone(table.owner, table.wren.get_absolute_url())
    gm = phone(table.gm, table.url("everyone-rolls"), viewport={"width": 1280, "height": 800})
    gm.get_by_label("Save or ability check").select_option("STR")
    button(gm, "Ask their phones").click()
    button(page, "Roll STR").click()
    expect(gm.locator("#call")).to_contain_text("needs 9 or less")
    expect(gm.locator("#call")).to_contain_text("Bo has no number for STR")
    expect(page.locator("#answer")).to_have_count(0)


def test_typing_a_skill_into_a_call_drops_the_check_that_was_picked(laptop, table):
    Character.objects.update(scores={"STR": 9})
    gm = laptop(table.gm, table.url("party"))
    link(gm, "More ways").click()
    dialog = gm.get_by_role("dialog")
    dialog.get_by_label("Save or ability check").select_option("STR")
    field(dialog, "Skill").fill("Climb")
    press(button(dialog, "Roll for them now"))
    expect(gm.locator("#call")).to_contain_text("Climb")
    assert rolled(table) == ["Climb"]
