import re

from playwright.sync_api import expect

from sheets.history import actions as history
from tests.browser.pages import assert_accessible, die, field, tray


def test_everybody_is_offered_the_book_until_play_goes_on(phone, laptop, table):
    table.roll("Climb", 2)
    player = phone(table.owner, table.url("sheet", table.wren))
    gm = laptop(table.gm, table.url("party"))
    field(player, "Try another skill").fill("Swi")
    offers = [page.get_by_role("link", name=re.compile("session is over")) for page in (player, gm)]
    table.act(history.end)
    expect(offers[0]).to_be_attached()
    tray(player)
    for offer in offers:
        with offer.page.expect_download():
            offer.click()
    expect(field(player, "Try another skill")).to_have_value("Swi")
    assert_accessible(player)
    die(player, "Climb").click()
    for offer in offers:
        expect(offer).to_have_count(0)
