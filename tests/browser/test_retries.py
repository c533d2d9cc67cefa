"""A write that gets no answer says so, and is sent again until it has counted once."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    assert_accessible,
    button,
    die,
    field,
    next_roll,
    result,
    roll_search,
    rolled,
    stop_the_clock,
    tray,
    waiting,
)

ROLL = "**/roll/"


@pytest.fixture
def hung(sheet):
    """The sheet's next roll gets no answer, and waits in this list."""
    routes = []
    sheet.evaluate("htmx.config.timeout = 0")
    sheet.route(ROLL, lambda route: routes.append(route), times=1)
    yield routes
    for route in routes:
        route.abort()


def lose_the_answer(route):
    route.fetch()
    route.abort()


FAILURES = {
    "never sent": lambda route: route.abort(),
    "answer lost": lose_the_answer,
    "bad gateway": lambda route: route.fulfill(status=502),
    "a Wi-Fi sign-in page": lambda route: route.fulfill(body="<h1>Accept our terms</h1>"),
}


@pytest.mark.parametrize("failure", FAILURES)
def test_a_failed_roll_says_so_and_is_safe_to_retry(sheet, table, failure):
    stop_the_clock(sheet)
    sheet.route(ROLL, FAILURES[failure], times=1)
    button(next_roll(sheet), "Raise the modifier").tap()
    die(sheet, "Climb").tap()
    expect(waiting(sheet, "Climb at +1, waiting")).to_be_visible()
    button(sheet, "Try again").tap()
    expect(waiting(sheet, "Climb")).to_be_hidden()
    expect(result(sheet)).to_contain_text("+1")
    assert rolled(table) == ["Climb"]


def test_a_hung_roll_says_so_and_can_be_retried_at_once(sheet, table, hung):
    die(sheet, "Climb").tap()
    expect(waiting(sheet, "No answer yet")).to_be_visible()
    button(sheet, "Try again").tap()
    expect(result(sheet)).to_contain_text("Climb")
    assert hung[0].fetch().ok  # the first one gets through after all
    assert rolled(table) == ["Climb"]


def test_a_hung_roll_is_sent_again_unasked(sheet, table, hung):
    sheet.evaluate("htmx.config.timeout = 1000")
    die(sheet, "Climb").tap()
    expect(waiting(sheet, "sent again")).to_be_visible()
    sheet.evaluate("htmx.config.timeout = 0")
    expect(result(sheet)).to_contain_text("Climb")
    assert rolled(table) == ["Climb"]


def test_cancelling_a_hung_roll_frees_the_next(sheet, table, hung):
    die(sheet, "Climb").tap()
    expect(waiting(sheet, "No answer yet")).to_be_visible()
    assert_accessible(sheet)
    button(tray(sheet), "Cancel").tap()
    roll_search(sheet)
    assert rolled(table) == ["Search"]


def test_an_unsent_roll_follows_its_player_to_another_page(sheet, table):
    stop_the_clock(sheet)
    sheet.route(ROLL, lambda route: route.abort())
    die(sheet, "Climb").tap()
    expect(waiting(sheet, "sent again")).to_be_visible()
    sheet.goto(table.url("edit-character", table.wren))
    expect(waiting(sheet, "sent again")).to_be_visible()
    field(sheet, "Gear").fill("Rope")
    sheet.unroute(ROLL)
    button(sheet, "Try again").tap()
    expect(waiting(sheet, "sent again")).to_be_hidden()
    button(sheet, "Save").click()
    expect(sheet.locator("#gear").get_by_text("Rope", exact=True)).to_be_attached()
    assert rolled(table) == ["Climb"]


def test_the_taps_that_are_waiting_are_summed_beside_their_number(sheet, table):
    sheet.context.set_offline(True)
    for runs, total in enumerate(["−1", "−2"], 1):
        button(sheet, "Lose 1 HP").tap()
        expect(sheet.locator(".waits li")).to_have_count(runs)
        expect(sheet.locator("#hp .run")).to_have_text(total)
    sheet.context.set_offline(False)
    expect(sheet.get_by_text("HP 7/11")).to_be_visible()
    expect(sheet.locator(".run")).to_have_count(0)


def test_on_another_characters_sheet_a_write_says_whose_it_is(sheet, table):
    moss = table.character("Moss", seat=table.owner)
    sheet.route(ROLL, lambda route: route.abort())
    die(sheet, "Climb").tap()
    expect(waiting(sheet, "Climb, waiting")).to_be_visible()
    sheet.goto(moss.get_absolute_url())
    expect(waiting(sheet, "Wren: Climb, waiting")).to_be_visible()
