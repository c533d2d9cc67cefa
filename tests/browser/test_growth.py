"""Making a character by the rules, levelling up and spending the award."""

import re

from playwright.sync_api import expect

from tests.browser.pages import (
    assert_accessible,
    button,
    die,
    enter_faces,
    field,
    link,
    menu,
    next_roll,
    press,
    result,
    tab,
    tray,
)
from tests.table import Table


def reach_level(page, level):
    tab(page, "Stats").tap()
    press(link(page, re.compile(r"^Level \d")))
    field(page, "New level").fill(str(level))
    button(page, "Change level").click()
    expect(link(page, f"Level {level}")).to_be_visible()
    tab(page, "Skills").tap()


def refusal(page):
    return page.get_by_role("main").get_by_role("alert")


def tap_skills(page, *skills):
    for skill in skills:
        page.locator(".placing").get_by_text(skill, exact=True).click()


def test_a_thief_is_made_and_spends_two_levels(phone):
    table = Table(wren=False, thief_extra_skills=1, buy_rolls=True)
    page = phone(table.owner, table.url("party"))
    link(page, "Make a character").click()
    field(page, "Thief").check()
    for label, value in {"Name": "Wren", "XP": "100"}.items():
        field(page, label).fill(value)
    link(page, "Next").click()
    page.get_by_text("Take a weakness, or a Thief’s extra skills").click()
    field(page, "Background skill at VERSED").check()
    for label, value in {"Background skill": "Climb", "NOVICE skill 1": "Locks"}.items():
        field(page, label).fill(value)
    expect(page.locator("#budget")).to_contain_text("You have bought 1 and taken 0")
    link(page, "Done").click()
    button(page, "Save character").click()
    expect(refusal(page)).to_contain_text("Each UNABLE buys one thing")
    assert_accessible(page)

    field(page, "Weakness 1").fill("Swim")
    expect(page.locator("#sheet-so-far li", has_text="Swim")).to_contain_text("UNABLE")
    button(page, "Save character").click()
    reach_level(page, 3)
    press(link(page, "2 levels to spend"))
    expect(page.get_by_text("0.6 letters")).to_be_visible()
    tap_skills(page, "Climb", "Climb", "Search")
    expect(page.locator("#placed")).to_have_text("3 of 3 placed")
    expect(page.locator(".pencil")).to_have_text(["E", "X", "N"])
    assert_accessible(page)
    button(page, "Confirm").click()

    press(link(page, "1 level to spend"))
    field(page, "Real dice").check()
    button(page, "Roll every skill").click()
    for dice, face in {"d10": "3", "d8": "8", "d6": "1", "d4": "2"}.items():
        enter_faces(page, dice, face)
    expect(result(page)).to_contain_text("wrote V")

    field(next_roll(page), "Real dice").check()
    page.keyboard.press("Escape")
    press(die(page, "Locks"))
    enter_faces(page, "d8", "5 1")
    expect(result(page)).to_contain_text("Buy a roll")
    press(button(tray(page), "Buy a roll in Locks for 100 XP"))
    enter_faces(page, "d8", "8")
    expect(result(page)).to_contain_text("wrote E")
    wren = table.campaign.characters.get()
    assert (wren.waiting, wren.xp) == (0, 0)
    assert table.sheet(wren) == {
        "Climb": "VERSED+EX",
        "Locks": "NOVICE+VE",
        "Search": "ROOKIE+N",
        "Swim": "UNABLE",
    }


def test_a_scoundrel_is_made_and_places_a_level(phone):
    table = Table("pips", wren=False, scoundrel="head_start")
    page = phone(table.owner, table.url("create"))
    for label, value in {"Name": "Wren", "Scoundrel slots": "1", "Chosen skills": "climb"}.items():
        field(page, label).fill(value)
    link(page, "Next").click()
    tap_skills(page, "Climb", "Climb", "Search")
    expect(page.locator("#budget")).to_contain_text("3 of 3 placed")
    expect(page.locator(".placing").get_by_role("img", name="6 pips")).to_be_visible()
    expect(page.locator(".pencil")).to_have_count(3)
    assert_accessible(page)
    link(page, "Done").click()
    button(page, "Save character").click()

    reach_level(page, 2)
    press(link(page, "2 pips to place"))
    field(page, "How many on Climb").fill("22")
    button(page, "Confirm").click()
    expect(field(page, "How many on Climb")).to_be_focused()
    field(page, "How many on Climb").fill("0")
    tap_skills(page, "Climb", "Climb", "Search")
    press(button(page, "Confirm"))
    expect(refusal(page)).to_contain_text("You have 2 pips to place, and placed 3")
    expect(page.locator(".pencil")).to_have_count(3)
    assert_accessible(page)
    press(button(page, "One fewer on Search"))
    button(page, "Confirm").click()
    expect(page.get_by_role("dialog", name="Wren now has 10 pips at Climb")).to_be_visible()
    press(button(page, "Play on"))
    expect(result(page)).to_contain_text("now 10 pips")
    assert table.sheet(table.campaign.characters.get()) == {"Climb": "10", "Search": "2"}


def test_the_gm_changes_a_rule_and_the_rulebook_follows(phone):
    table = Table()
    page = phone(table.gm, table.url("house-rules"))
    field(page, "A maximum on the attempt also writes a letter").select_option("On")
    field(page, "Rating 3").fill("rookie")
    button(page, "Save").click()
    expect(refusal(page)).to_be_in_viewport()
    assert_accessible(page)
    field(page, "Rating 3").fill("junior")
    button(page, "Save").click()
    expect(page.get_by_text("Saved. The rulebook says so too.")).to_be_visible()

    page.goto(table.url("skills"))
    assert_accessible(page)
    link(menu(page), "Rules").click()
    expect(page.locator("#L4")).to_contain_text("writes a letter too")
    field(page, "Rolls per skill in a game session").fill("1")
    button(page, "Redraw").click()
    expect(page.get_by_role("row", name="ROOKIE to JUNIOR")).to_contain_text("26")
    assert_accessible(page)
