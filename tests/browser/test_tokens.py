"""A player makes a token on a phone, and takes it back."""

from playwright.sync_api import expect

from sheets.models import Token
from tests.browser.pages import assert_accessible, button, field, link, press
from tests.table import Table


def test_a_player_makes_a_token_and_revokes_it(phone):
    table = Table()
    page = phone(table.owner, table.url("people"), viewport={"width": 320, "height": 740})
    link(page, "Tokens for bots and overlays").click()
    field(page, "What is it for?").fill("Dice bot")
    button(page, "Make a token").dblclick()
    secret = field(page, "Your new token").input_value()
    assert_accessible(page)
    page.reload()
    assert Token.objects.count() == 1
    expect(field(page, "What is it for?")).to_be_empty()
    assert secret not in page.evaluate(
        "JSON.stringify([localStorage, sessionStorage, history.state])"
    )

    def status():
        bearer = {"Authorization": f"Bearer {secret}"}
        return page.request.get(table.url("api:campaign"), headers=bearer).status

    assert status() == 200
    field(page, "What is it for?").fill("Dice bot")
    press(button(page, "Make a token"))
    expect(page.get_by_text("You have a token called Dice bot.")).to_be_visible()
    press(button(page, "Revoke Dice bot"))
    expect(page.get_by_text("That token no longer works.")).to_be_visible()
    assert status() == 401
