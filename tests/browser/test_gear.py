from playwright.sync_api import expect

from sheets.gear import actions
from sheets.gear.packs import GM, Pack
from tests.browser.pages import LAPTOP, PHONE, assert_accessible, button, field, link, press
from tests.table import Table, fresh

GEAR = "Short sword d20+1 d6\n6 torches\nDarts d4 x6\nSpells:\nCure light wounds d6+1 0/1"


def row(page, name):
    return page.get_by_role("listitem").filter(has=link(page, name))


def test_a_player_burns_buys_and_gives_without_leaving_the_sheet(server, devices):
    table = Table()
    mags = table.character("Mags", seat=table.owner, gear=GEAR, coin=20)
    page = devices.open(server, table.owner, f"{mags.get_absolute_url()}#gear", **PHONE)

    for _tap in range(3):
        button(page, "Torches: one less").click()
    expect(row(page, "Torches").locator("summary")).to_have_text("3")

    field(page, "New line").fill("2 flasks of oil")
    field(page, "Price, if it is bought").fill("4")
    press(button(page, "Add"))
    expect(row(page, "Flasks of oil")).to_be_visible()
    expect(field(page, "New line")).to_be_empty()

    press(link(page, "Darts"))
    field(page, "Give it to").select_option(label="Wren")
    field(page, "How many").fill("2")
    field(page, "The line").fill("Darts d4+1 x6")
    assert_accessible(page)
    press(button(page, "Give"))
    expect(row(page, "Darts").locator("summary")).to_have_text("4")

    cure = row(page, "Cure light wounds")
    press(button(page, "Rest: refill Spells"))
    expect(cure).to_contain_text("1/1")
    press(button(cure, "Roll Cure light wounds, d6+1"))
    expect(cure).to_contain_text("0/1")
    press(link(page, "Cure light wounds"))
    press(button(page, "Refill"))
    expect(cure).to_contain_text("1/1")
    press(link(page, "Short sword"))
    press(button(page, "Remove"))
    expect(row(page, "Short sword")).to_have_count(0)
    assert_accessible(page)

    left = "3 torches\nDarts d4+1 x4\n2 flasks of oil\nSpells:\nCure light wounds d6+1 1/1"
    assert (fresh(mags).gear, fresh(mags).coin) == (left, 16)
    assert fresh(table.wren).gear == "Darts d4+1 x2"


def test_the_gm_types_the_damage_to_the_second_ogre(server, devices):
    table = Table()
    table.act(actions.retype, GM, "Ogre 19 hp\nOgre 19 hp")
    page = devices.open(server, table.gm, table.url("party"), **LAPTOP)
    second = page.locator("#lines-gm > li").last
    second.locator("summary").click()
    expect(field(second, "Change Ogre")).to_be_focused()
    page.keyboard.type("-14")
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(second.locator("summary")).to_have_text("5")
    assert Pack.of_party(table.campaign, secret=True).text == "Ogre 19 hp\nOgre 5 hp"


def test_the_gm_writes_a_line_and_rolls_it_unseen(server, devices):
    table = Table()
    page = devices.open(server, table.gm, table.url("party"), **LAPTOP)
    own = page.locator("#dice")
    field(own, "New line").fill("Reaction 2d6")
    button(own, "Add").click()
    with page.expect_response(
        lambda answer: answer.request.method == "POST" and "dice" in answer.url
    ):
        press(button(own, "Roll Reaction, 2d6"))

    assert Pack.of_party(table.campaign, secret=True).text == "Reaction 2d6"
    assert table.entries()[-1].character is None
    for route in "party", "history":
        assert b"Reaction" not in table.get(table.owner, route).content


def test_removing_a_line_that_has_gone_says_so_at_once(server, devices):
    table = Table()
    mags = table.character("Mags", seat=table.owner, gear="Rope\nRope")
    page = devices.open(server, table.owner, f"{mags.get_absolute_url()}#gear", **PHONE)
    press(link(page, "Rope").first)
    expect(button(page, "Remove")).to_be_visible()
    table.act(actions.remove, mags, "Rope")
    button(page, "Remove").click()
    expect(page.get_by_text("“Rope” has been changed or removed meanwhile")).to_be_visible()
    assert fresh(mags).gear == "Rope"
