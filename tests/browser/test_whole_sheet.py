"""An evening with the phone alone."""

import re

import pytest
from playwright.sync_api import expect

from sheets.campaigns.presets import presets
from sheets.characters.actions import editing
from sheets.fields import actions as field_actions
from sheets.models import Character, Counter
from tests.browser.pages import assert_accessible, button, field, press, result, tab
from tests.table import Table, fresh

GEAR = "Short sword d20+1 d6\nSling d20+2 d4\nSling stones x18\n6 torches\n10 foot pole"
IN_VIEW = """rows => rows.filter(row => {
    const [own, tray] = [row, document.getElementById("tray")].map(e => e.getBoundingClientRect());
    return own.height && own.top >= 0 && own.bottom <= tray.top + 1;
}).length"""


def old_school(system="letters"):
    table = Table(system, listed=presets()["General adventuring skills"])
    table.act(field_actions.add_old_school)
    stats = {"AC": "6", "Death": "13"}
    fields = table.campaign.sheet_fields.filter(name__in=stats)
    table.act(field_actions.set_values, table.wren, {each: stats[each.name] for each in fields})
    table.act(editing.edit, table.wren, gear=GEAR, scores={"STR": 9, "DEX": 16})
    table.act(editing.set_counters, table.wren, {Counter.COIN: 30})
    return table


def roll(page, name):
    press(button(page, re.compile(f"^Roll {name}")))


def test_a_fight_and_its_aftermath(phone, laptop):
    table = old_school()
    gm = laptop(table.gm, table.url("party"))
    page = phone(table.owner, table.url("sheet", table.wren))
    for part, name, said in [
        ("Gear", r"Short sword, d20\+1", r"Short sword.*d20\+1"),
        ("Gear", "Short sword, d6", "Short sword.*d6"),
        ("Stats", "Death", "Death.*(Success|Failure)"),
    ]:
        tab(page, part).tap()
        roll(page, name)
        expect(result(page)).to_contain_text(re.compile(said, re.S))
    assert_accessible(page)

    wounds = len(table.entries("counter"))
    button(page, "Lose 1 HP").click(click_count=3)
    expect(page.locator("summary", has_text="HP 6/11")).to_be_visible()
    assert len(table.entries("counter")) == wounds + 1
    expect(tab(page, "Stats")).to_have_attribute("aria-selected", "true")

    tab(page, "Gear").tap()
    page.locator("#gear [data-label=torches i] [data-run='-1']").tap()
    expect(gm.locator(".log")).to_contain_text(re.compile("torches 6 → 5", re.I))
    assert_accessible(page)

    page.get_by_placeholder("Add: 6 torches").fill("Lantern")
    page.locator("#gear [name=price]").fill("10")
    page.keyboard.press("Enter")
    expect(page.locator("summary", has_text="Coin 20")).to_be_visible()
    assert fresh(table.wren).gear.splitlines()[-3:] == ["5 torches", "10 foot pole", "Lantern"]

    page.reload()
    expect(page.get_by_text("Lantern", exact=True)).to_be_visible()


def test_a_typed_number_is_damage_or_a_total(phone, table):
    page = phone(table.owner, table.url("sheet", table.wren))
    page.locator("summary", has_text="HP 9/11").tap()
    field(page, "Change HP").fill("3")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Is 3 a change, or the new total?")).to_be_visible()
    press(button(page.get_by_role("dialog"), "Damage"))
    expect(page.locator("summary", has_text="HP 6/11")).to_be_visible()


def test_a_run_of_taps_outlives_the_page(phone, table):
    page = phone(table.owner, table.url("sheet", table.wren))
    button(page, "Lose 1 HP").click(click_count=2)
    page.reload()
    expect(page.locator("summary", has_text="HP 7/11")).to_be_visible()


@pytest.mark.parametrize("system", ["letters", "pips"])
def test_five_skills_are_in_view_with_the_tray(phone, system):
    table = old_school(system)
    page = phone(table.owner, viewport={"width": 375, "height": 667})
    page.goto(table.url("sheet", table.wren))
    assert page.locator(".skills > li").evaluate_all(IN_VIEW) >= 5
    table.roll("Bushcraft", *{"letters": (6, 6), "pips": (1,)}[system], by=table.owner)
    table.roll("Climb", 2, character=table.character("Moss"))
    page.reload()
    assert page.locator(".skills > li").evaluate_all(IN_VIEW) >= 5


def test_a_small_phone_has_room_for_skills_under_a_crowded_header(phone):
    table = old_school()
    Character.objects.update(xp=3000, xp_mark=2000)
    table.roll("Bushcraft", 6, 6, by=table.owner)
    table.roll("Climb", 2, character=table.character("Moss"))
    page = phone(
        table.owner, table.url("sheet", table.wren), viewport={"width": 320, "height": 568}
    )
    assert page.locator(".skills > li").evaluate_all(IN_VIEW) >= 3
    page.locator(".skills > li").first.evaluate("row => row.scrollIntoView()")
    assert page.locator(".skills > li").evaluate_all(IN_VIEW) >= 7
    expect(tab(page, "Gear")).to_be_in_viewport()
