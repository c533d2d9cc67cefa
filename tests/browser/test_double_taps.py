"""One tap is one write, however clumsy the thumb or slow the phone."""

import re
import time

from playwright.sync_api import expect

from sheets.models import Character
from tests.browser.pages import (
    button,
    die,
    field,
    link,
    pause,
    result,
    roll_search,
    rolled,
    stop_the_clock,
    tray,
)


def tap_twice(page, target, between):
    """Two taps on one spot, a fifth of a second apart by the page's stopped clock."""
    box = target.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.touchscreen.tap(*spot)
    between()
    page.clock.run_for(200)
    page.touchscreen.tap(*spot)


def test_a_double_tap_makes_one_roll_and_a_later_tap_another(sheet, table):
    stop_the_clock(sheet)
    tap_twice(sheet, die(sheet, "Climb"), lambda: expect(result(sheet)).to_contain_text("Climb"))
    roll_search(sheet)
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
    roll_search(sheet)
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
    roll_search(sheet)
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
