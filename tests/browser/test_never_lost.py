"""Never twice, never lost: clumsy thumbs, bad Wi-Fi and a laptop that restarts."""

import re
import time

import pytest
from playwright.sync_api import expect

from sheets.characters.actions import editing
from sheets.models import Character, Counter
from tests.browser.pages import (
    all_sent,
    assert_accessible,
    button,
    die,
    field,
    link,
    next_roll,
    on_top,
    pause,
    result,
    rolled,
    tray,
    waiting,
)

ROLL = "**/roll/"
STREAM = "**/live/*"


@pytest.fixture
def sheet(phone, table):
    return phone(table.owner, table.url("sheet", table.wren))


@pytest.fixture
def hung(sheet):
    """The sheet's next roll gets no answer, and waits in this list."""
    routes = []
    sheet.evaluate("htmx.config.timeout = 0")
    sheet.route(ROLL, lambda route: routes.append(route), times=1)
    yield routes
    for route in routes:
        route.abort()


def notice(page, words):
    return page.get_by_role("alert").get_by_text(words)


def stop_the_clock(page):
    """From here on the page's time passes only by `page.clock.run_for`."""
    page.clock.install(time=0)
    page.reload()
    page.clock.pause_at(3600)


def tap_twice(page, target, between):
    """Two taps on one spot, a fifth of a second apart by the page's stopped clock."""
    box = target.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.touchscreen.tap(*spot)
    between()
    page.clock.run_for(200)
    page.touchscreen.tap(*spot)


def settle(page):
    """Requests go in order, so once a later roll shows, every earlier tap has had its effect."""
    die(page, "Search").tap()
    expect(result(page)).to_contain_text("Search")


def test_a_double_tap_makes_one_roll_and_a_later_tap_another(sheet, table):
    stop_the_clock(sheet)
    tap_twice(sheet, die(sheet, "Climb"), lambda: expect(result(sheet)).to_contain_text("Climb"))
    settle(sheet)
    sheet.clock.run_for(1000)
    die(sheet, "Search").tap()
    expect(sheet.locator("body")).not_to_contain_class("sending")
    assert rolled(table) == ["Climb", "Search", "Search"]


def tap_at(page, target, *moments):
    """Taps that were made at these moments, however much later the page gets to them."""
    session, box = page.context.new_cdp_session(page), target.bounding_box()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    for moment in moments:
        for kind in "mousePressed", "mouseReleased":
            said = {"type": kind, "timestamp": moment, "button": "left", "clickCount": 1}
            session.send("Input.dispatchMouseEvent", spot | said)


def test_taps_count_by_when_they_were_made_however_slow_the_phone(sheet, table):
    now = time.time()
    tap_at(sheet, die(sheet, "Climb"), now)
    expect(result(sheet)).to_contain_text("Climb")
    pause(sheet)
    tap_at(sheet, die(sheet, "Climb"), now + 0.2)
    settle(sheet)
    assert rolled(table) == ["Climb", "Search"]

    now = time.time()
    tap_at(sheet, button(sheet, "Lose 1 HP"), now - 3, now - 2.8, now)
    expect(sheet.get_by_text("HP 6/11")).to_be_visible()
    assert [entry.effects.get().after for entry in table.entries()[-2:]] == [7, 6]


def test_a_key_that_is_held_down_rolls_once(sheet, table):
    die(sheet, "Climb").focus()
    sheet.keyboard.down("Enter")
    expect(result(sheet)).to_contain_text("Climb")
    pause(sheet)
    sheet.keyboard.down("Enter")
    settle(sheet)
    assert rolled(table) == ["Climb", "Search"]


def test_a_double_tap_does_not_fall_through_a_closing_dialog(sheet, table):
    table.roll("Climb", 2, by=table.owner)
    stop_the_clock(sheet)
    link(tray(sheet), "Undo").tap()
    expect(button(sheet, "Undo it")).to_be_visible()
    sheet.clock.run_for(1000)
    sheet.evaluate("document.addEventListener('click', e => window.last = e.target.textContent)")
    tap_twice(sheet, button(sheet, "Undo it"), expect(sheet.get_by_role("dialog")).to_be_hidden)
    assert sheet.evaluate("window.last") == "Undo it"


def test_saving_again_while_the_next_page_loads_makes_one_character(phone, table):
    page = phone(table.owner, table.url("copy-from-paper"))
    next_page = re.compile(r"/characters/\d+/$")
    page.route(next_page, lambda route: route.fulfill(status=204), times=1)  # it stays put
    field(page, "Name").fill("Moss")
    with page.expect_response(next_page):
        button(page, "Save character").click()
    expect(button(page, "Save character")).to_be_disabled()
    field(page, "Name").evaluate("name => name.form.requestSubmit()")
    assert page.evaluate("queue.writes.length") == 0
    assert Character.objects.filter(name="Moss").count() == 1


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
    settle(sheet)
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


def test_forms_work_without_javascript(phone, table):
    page = phone(table.owner, table.url("sheet", table.wren), java_script_enabled=False)
    field(next_roll(page), "Modifier").fill("2")
    die(page, "Search").click()
    expect(result(page)).to_contain_text("+2")
    field(next_roll(page), "Real dice").check()
    die(page, "Climb").click()
    button(page, "5").click()
    expect(page.get_by_role("heading", name="improvement roll")).to_be_visible()
    button(page, "6").click()
    expect(result(page)).to_contain_text("wrote N")
    link(result(page), "Undo").click()
    button(page, "Undo it").click()
    expect(result(page).locator("p.struck")).to_contain_text("Climb")
    page.get_by_text("HP 9/11").click()
    field(page, "Change HP").fill("-3")
    page.keyboard.press("Enter")
    expect(page.get_by_text("HP 6/11")).to_be_visible()
    assert table.sheet()["Climb"] == "ROOKIE"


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


def test_the_taps_that_are_waiting_are_summed_beside_their_number(sheet, table):
    sheet.context.set_offline(True)
    for runs, total in enumerate(["−1", "−2"], 1):
        button(sheet, "Lose 1 HP").tap()
        expect(sheet.locator(".waits li")).to_have_count(runs)
        expect(sheet.locator("#hp .run")).to_have_text(total)
    sheet.context.set_offline(False)
    expect(sheet.get_by_text("HP 7/11")).to_be_visible()
    expect(sheet.locator(".run")).to_have_count(0)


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
