"""A new character: its steps, “Roll me one”, and its picture."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.pages import assert_accessible, button, field, link, press
from tests.sheets.portraits.test_pictures import saved
from tests.table import Table

SMALL = {"viewport": {"width": 320, "height": 568}}


def heading(page, name):
    return page.get_by_role("heading", name=name)


def test_the_steps_keep_what_was_typed_and_an_error_opens_its_own(phone, table):
    page = phone(table.owner, table.url("create"), **SMALL)
    field(page, "Name").fill("Wren")
    link(page, "Next").tap()
    button(page, "Climb").tap()
    expect(page.locator("#glance")).to_contain_text("Climb NOVICE")
    expect(page.locator("#glance")).to_be_in_viewport()
    page.go_back()
    expect(field(page, "Name")).to_have_value("Wren")
    link(page, "Stats").tap()
    field(page, "HP").fill("5")
    field(page, "Coin").fill("80")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    field(page, "Gear").fill("6 torches")
    link(page, "Next").tap()
    button(page, "Save character").tap()

    expect(page.get_by_text("has a character called Wren already")).to_be_in_viewport()
    expect(field(page, "Name")).to_be_focused()
    expect(field(page, "Gear")).to_be_hidden()
    field(page, "Name").fill("Moss")
    button(page, "Save character").tap()
    page.wait_for_url(lambda url: "/new/" not in url)
    moss = table.campaign.characters.get(name="Moss")
    assert (moss.hp, moss.coin, moss.gear) == (5, 80, "6 torches")
    assert table.sheet(moss)["Climb"] == "NOVICE"


def test_the_class_thief_ticks_thief_and_it_can_be_unticked(phone, table):
    page = phone(table.owner, table.url("create"))
    typed, thief = field(page, "Class"), field(page, "Thief")
    typed.fill("thief")
    expect(thief).to_be_checked()
    typed.fill("Thief-taker")
    expect(thief).not_to_be_checked()
    typed.fill("Thief")
    thief.uncheck()
    typed.fill("Thief ")
    expect(thief).not_to_be_checked()


@pytest.mark.parametrize("system", ["letters", "pips"])
def test_back_brings_the_character_that_was_rolled_before(phone, system):
    table = Table(system, wren=False)
    page = phone(table.owner, table.url("create"), **SMALL)
    link(page, "Roll me one").tap()
    expect(heading(page, "Will they do?")).to_be_visible()
    first, name = page.url, page.locator("#sheet-so-far .newcomer .skill").inner_text()
    assert_accessible(page)
    link(page, "Roll again").tap()
    page.wait_for_url(lambda url: url != first)
    page.go_back()
    assert not table.campaign.characters.exists()
    button(page, "Keep this one").tap()
    expect(heading(page, name)).to_be_visible()


def test_without_scripts_it_is_one_page(phone, table):
    page = phone(table.owner, table.url("create"), java_script_enabled=False)
    for label, value in {"Name": "Moss", "Background skill": "Climb", "HP": "4"}.items():
        field(page, label).fill(value)
    page.keyboard.press("Enter")
    field(page, "Gear").fill("Rope")
    button(page, "Save character").click()
    expect(heading(page, "Moss")).to_be_visible()
    assert table.campaign.characters.get(name="Moss").gear == "Rope"


def test_a_photo_larger_than_any_other_form_becomes_a_portrait(phone, table):
    photo = saved(Image.new("RGB", (1600, 1200), "teal"), compress_level=0)
    page = phone(table.owner, table.url("portrait", table.wren), **SMALL)
    upload = {"name": "me.png", "mimeType": "image/png", "buffer": photo}
    field(page, "A new picture").set_input_files(upload)
    page.get_by_role("radio", name="Plum").check()
    press(button(page, "Save"))
    page.wait_for_url(f"**{table.wren.get_absolute_url()}")
    page.goto(table.url("portrait", table.wren))
    expect(page.locator("img.colour-plum")).to_have_js_property("naturalWidth", 256)
    assert_accessible(page)
