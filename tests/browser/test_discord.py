from django.conf import settings
from playwright.sync_api import expect

from sheets.models import Webhook
from tests.browser.pages import LAPTOP, assert_accessible, button, field, link, press
from tests.server import Server, eventually, url_of_test_database
from tests.sheets.discord.standin import ADDRESS, TOKEN
from tests.table import Table


def test_a_gm_mistypes_connects_and_tests(transactional_db, discord, devices):
    table = Table()
    with Server(settings.DATA, url_of_test_database(), SKILLBOOK_DISCORD_API=discord.api) as server:
        page = devices.open(server, table.gm, table.url("settings"), **LAPTOP)
        link(page, "Discord").click()

        def paste(address):
            field(page, "Webhook address").fill(address)
            press(button(page, "Connect"))

        paste("https://discord.com/channels/1/2")
        expect(page.get_by_text("That is not a webhook’s address")).to_be_visible()
        paste(ADDRESS[:-3])
        press(button(page, "Send a test"))
        expect(page.get_by_text("Posting has stopped", exact=True)).to_be_visible()

        paste(ADDRESS)
        press(button(page, "Send a test"))
        expect(page.get_by_text("Last delivery")).to_be_visible()
        expect(field(page, "Webhook address")).to_have_value("")
        assert TOKEN not in page.content() + page.evaluate(
            "JSON.stringify([localStorage, history.state])"
        )

        field(page, "Every open roll, for remote play").check()
        press(button(page, "Save"))
        eventually(lambda: "rolls" in Webhook.objects.get().topics)
        table.roll("Climb", 2)
        eventually(lambda: "Wren: Climb" in discord.posts[-1])
        page.set_viewport_size({"width": 320, "height": 700})
        assert_accessible(page)

        press(link(page, "Disconnect"))
        press(button(page.get_by_role("dialog"), "Disconnect"))
        expect(page.get_by_text("Connect a channel")).to_be_visible()
