"""Slips that only a real browser makes."""

import re

from playwright.sync_api import expect

from campaign.models import Account, Campaign
from sheets.campaigns.skill_list.actions import set_list
from sheets.levels import actions as levels
from tests.browser.pages import button, field, link, press
from tests.table import Table, fresh

SMALL = {"viewport": {"width": 375, "height": 667}}


def test_pips_stay_on_their_skill_when_the_gm_adds_one(phone):
    table = Table("pips", ["Search", "Stealth"])
    table.act(levels.set_level, table.wren, 3)
    page = phone(table.owner, table.url("spend", table.wren), **SMALL)
    field(page, "How many on Stealth").fill("3")
    table.act(set_list, ["Climb", "Search", "Stealth"])
    press(button(page, "Confirm"))
    expect(page.get_by_text("The GM has changed the skills")).to_be_visible()
    press(button(page, "Confirm"))
    page.wait_for_url(f"**{table.wren.get_absolute_url()}")
    assert table.sheet() == {"Climb": "1", "Search": "1", "Stealth": "4"}


def test_a_reward_that_is_held_back_says_why_in_view(laptop):
    table = Table()
    party = [table.wren, *map(table.character, ["Bram", "Moss", "Pike", "Ash"])]
    page = laptop(table.gm, table.url("party"))
    link(page, "Reward").click()
    field(page.get_by_role("dialog"), "XP").fill("900")
    field(page, "Split between them").check()
    press(button(page, "Show who gets what"))
    field(page, "Wren’s share").select_option("half")
    press(button(page, "Give"))
    expect(page.get_by_text("Nothing is given yet")).to_be_in_viewport(ratio=1)
    expect(button(page, "Give")).to_be_in_viewport()
    press(button(page, "Give"))
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.wait_for_function("() => queue.writes.length === 0")
    assert [fresh(each).xp for each in party] == [100, 200, 200, 200, 200]


def test_a_dialog_that_was_opened_in_a_new_tab_stays_a_page(laptop):
    table = Table()
    page = laptop(table.gm, table.url("reward"))
    field(page, "XP").fill("lots")
    press(button(page, "Show who gets what"))
    expect(page.get_by_text("“lots” is not a number")).to_be_visible()
    field(page, "XP").fill("90")
    press(button(page, "Show who gets what"))
    expect(page.get_by_role("table")).to_contain_text("90 XP")
    expect(page.get_by_role("dialog")).to_be_hidden()
    press(button(page, "Give"))
    page.wait_for_url(f"**{table.url('party')}")
    assert fresh(table.wren).xp == 90


def test_a_sealed_roll_is_revealed_from_its_own_page(laptop):
    table = Table()
    table.roll("Search", 2, sealed=True)
    page = laptop(table.gm, table.url("entry", table.roll("Climb", 6, 6, sealed=True)))
    link(page, "Reveal").click()
    press(button(page, "Reveal"))
    expect(link(page, "How it fell")).to_be_visible()
    expect(link(page, "Reveal")).to_have_count(0)
    assert [entry.skill.name for entry in table.entries() if entry.reveals_id] == ["Climb"]


def test_enter_in_the_name_starts_no_campaign(laptop):
    table = Table()
    Account.objects.update(may_make_campaigns=True)
    page = laptop(table.gm, "/campaigns/new/")
    field(page, "Campaign name").fill("The Salt Road")
    field(page, "Campaign name").press("Enter")
    page.get_by_role("radio", name="Pips Natural").check(timeout=5000)
    press(button(page, "Start the campaign"))
    page.wait_for_url("**/people/")
    assert Campaign.objects.get(name="The Salt Road").system == "pips"


def test_a_bad_amount_is_kept_until_it_is_mended(sheet):
    sheet.get_by_text("HP 9/11").tap()
    field(sheet, "Change HP").fill("three")
    sheet.keyboard.press("Enter")
    amount = field(sheet.get_by_role("dialog"), "How much?")
    expect(amount).to_have_value("three")
    expect(amount).to_have_accessible_description(re.compile("not a number"))
    amount.fill("-3")
    sheet.keyboard.press("Enter")
    expect(sheet.get_by_text("HP 6/11")).to_be_visible()
    expect(field(sheet, "Change HP")).to_be_hidden()
    expect(field(sheet, "Change HP")).to_be_empty()


def test_a_bad_rating_gets_a_message_beside_it(phone, table):
    page = phone(table.owner, table.url("copy-from-paper"))
    field(page, "Name").fill("Moss")
    field(page, "Climb").fill("Splendid")
    button(page, "Save character").click()
    expect(field(page, "Climb")).to_have_accessible_description(re.compile(r"\w"))
    expect(field(page, "Climb")).to_be_focused()
    expect(field(page, "Climb")).to_have_value("Splendid")
    field(page, "Climb").fill("novice")
    button(page, "Save character").click()
    expect(page.get_by_role("heading", name="Moss", exact=True)).to_be_visible()
