"""An open page catches up after any gap, and keeps what is being typed in it."""

from playwright.sync_api import expect

from sheets.characters.actions import editing
from sheets.models import Counter
from tests.browser.pages import (
    all_sent,
    button,
    die,
    field,
    next_roll,
    on_top,
    result,
    rolled,
    stop_the_clock,
)

STREAM = "**/live/*"


def notice(page, words):
    return page.get_by_role("alert").get_by_text(words)


def test_a_page_polls_when_the_stream_is_blocked(phone, table):
    page = phone(table.other)
    page.route(STREAM, lambda route: route.abort())
    page.goto(table.url("party"))
    table.roll("Climb", 2)
    expect(on_top(page)).to_contain_text("Wren Climb 2")
    expect(notice(page, "Out of touch")).to_be_hidden()


def test_a_page_catches_up_after_sleep(sheet, table):
    set_hidden = """value => {
        Object.defineProperty(document, "hidden", {value, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    stop_the_clock(sheet)
    sheet.evaluate(set_hidden, True)
    table.roll("Climb", 2)
    sheet.evaluate(set_hidden, False)
    expect(result(sheet)).to_contain_text("Climb 2")


def test_a_page_says_it_is_out_of_touch_and_catches_up_after_a_restart(sheet, table, server):
    server.kill()
    expect(notice(sheet, "Out of touch")).to_be_visible()
    expect(on_top(sheet)).to_contain_text("Out of touch")
    die(sheet, "Search").tap()
    expect(on_top(sheet)).to_contain_text("Search, waiting")
    table.roll("Swim", 2)
    with sheet.expect_response(STREAM, timeout=90_000):
        server.start()
    expect(die(sheet, "Swim")).to_be_visible()
    expect(result(sheet)).to_contain_text("Search")
    expect(notice(sheet, "Out of touch")).to_be_hidden()
    assert rolled(table) == ["Swim", "Search"]


def test_a_live_update_keeps_the_focus_and_what_was_typed(sheet, table):
    button(next_roll(sheet), "Lower the modifier").tap()
    field(sheet, "Note for the next roll").fill("Quietly")
    sheet.get_by_text("HP 9/11").tap()
    field(sheet, "Change HP").fill("1")
    table.roll("Acrobatics", 2)
    table.act(editing.set_counters, table.wren, {Counter.HP: 4})
    expect(sheet.get_by_text("HP 4/11")).to_be_visible()
    sheet.keyboard.type("0")
    expect(field(sheet, "Change HP")).to_have_value("10")
    expect(field(sheet, "Modifier")).to_have_value("-1")
    expect(field(sheet, "Note for the next roll")).to_have_value("Quietly")
    button(sheet, "New total").tap()
    expect(sheet.get_by_text("It has just become 4/11")).to_be_visible()


def test_a_late_answer_leaves_nothing_stale_on_the_page(phone, table):
    sheet, held = phone(table.owner, table.url("sheet", table.wren)), []
    sheet.route("**/roll/", lambda route: held.append((route, route.fetch())))
    die(sheet, "Climb").tap()
    expect(result(sheet)).to_contain_text("Undo")  # by the stream, with the answer still held
    table.undo(table.entries("roll")[-1])
    expect(result(sheet)).to_contain_text("Undone by Gail")
    [(route, answer)] = held
    route.fulfill(response=answer)
    all_sent(sheet)
    expect(result(sheet)).to_contain_text("Undone by Gail")


def test_a_page_takes_no_markup_of_another_release_that_would_lose_its_taps(sheet, table):
    def as_an_older_release(route):
        answer = route.fetch()
        headers = answer.headers | {"skillbook-release": "older"}
        route.fulfill(status=200, headers=headers, body='<div id="page">No tray</div>')

    field(next_roll(sheet), "Modifier").fill("2")
    sheet.route(f"**{table.url('sheet', table.wren)}", as_an_older_release)
    with sheet.expect_request_finished(lambda request: "hx-request" in request.headers):
        table.roll("Search", 2)
    sheet.wait_for_function("() => !live.fetching")
    expect(field(sheet, "Modifier")).to_have_value("2")
