"""Coming, going and changing places."""

from playwright.sync_api import expect

from campaign.accounts import links
from tests.browser.pages import assert_accessible, button, field, link, menu, press, unfold
from tests.table import Table, fresh


def lose_the_next_answer(page):
    """The server acts on a form, and the phone hears nothing, cookies included."""

    def lose(route):
        jar = page.context.cookies()
        assert route.fetch(max_redirects=0).status == 302
        page.context.clear_cookies()
        page.context.add_cookies(jar)
        route.fulfill(status=204)

    page.route(page.url, lose, times=1)
    return page.expect_response(lambda response: response.status == 204)


def choices(page, seat):
    return unfold(page.locator(f"#seat-{seat.pk} details"))


def test_a_second_tap_gets_the_seat_that_the_first_took(phone):
    table = Table()
    nia = phone(path=f"/join/{table.campaign.join_code}/")
    field(nia, "Your name").fill("Nia")
    olive = phone(path=links.for_seat(table.owner))
    for page, name in (nia, "Join"), (olive, "Continue"):
        page.clock.install()
        with lose_the_next_answer(page):
            button(page, name).click()
        page.clock.fast_forward("00:15")  # until then the form waits for its answer
        press(button(page, name))
        expect(link(menu(page), "People")).to_be_visible()
    assert table.campaign.seats.count() == 4


def test_a_player_leaves_and_the_gm_hands_the_campaign_on(phone, laptop):
    table = Table()
    olive, gm = phone(table.owner, table.url("people")), laptop(table.gm, table.url("people"))
    link(choices(olive, table.owner), "Leave").click()
    press(button(olive, "Leave"))
    expect(olive.get_by_role("heading", name="Your campaigns")).to_be_visible()

    expect(gm.locator(f"#seat-{table.owner.pk}")).to_contain_text("removed")
    press(link(choices(gm, table.other), "Make a GM"))
    expect(gm.get_by_role("dialog")).to_contain_text("every secret")
    assert not fresh(table.other).is_gm
    press(button(gm, "Make a GM"))
    expect(gm.get_by_role("dialog")).to_be_hidden()
    press(link(choices(gm, table.other), "Make the owner"))
    assert_accessible(gm)
    press(button(gm, "Hand it on"))
    expect(gm.locator(f"#seat-{table.other.pk}")).to_contain_text("GM and owner")


def test_a_link_outlasts_a_reload_and_can_be_pasted_where_there_is_no_address_bar(phone, laptop):
    table = Table()
    gm = laptop(table.gm, table.url("people"))
    button(choices(gm, table.owner), "One-time link for Olive").click()
    sent = field(gm, "Link").input_value()
    gm.reload()
    expect(field(gm, "Link")).to_have_value(sent)

    olive = phone(path=table.url("sheet", table.wren))
    assert_accessible(olive)
    field(olive, "Paste an invitation or a link").fill(sent)
    olive.keyboard.press("Enter")
    press(button(olive, "Continue"))
    expect(olive.get_by_role("heading", name="Wren")).to_be_visible()
