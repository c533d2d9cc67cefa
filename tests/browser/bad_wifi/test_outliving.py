"""A waiting write outlives its page, its tab and its hour."""

import re
import time

import pytest
from django.db import connection, transaction
from playwright.sync_api import expect

from campaign.config import epoch
from tests.browser.bad_wifi.proxy import reconnect
from tests.browser.pages import (
    all_sent,
    assert_accessible,
    button,
    cookie_of,
    die,
    field,
    link,
    next_roll,
    on_top,
    open_notes,
    press,
    result,
    rolled,
    tab,
    tray,
    waiting,
)
from tests.server import eventually
from tests.table import fresh

FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
BLOCKED = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException() } })"


@pytest.fixture
def climbing(sheet, wifi):
    """A sheet on which a roll is waiting."""
    wifi.drops_writes = True
    die(sheet, "Climb").tap()
    expect(waiting(sheet, "sent again")).to_be_visible()
    return sheet


def new_tab(page, path):
    other = page.context.new_page()
    other.goto(path)
    return other


def test_a_write_survives_closing_its_tab(climbing, wifi, table):
    climbing.close()
    page = new_tab(climbing, table.url("rules"))
    expect(waiting(page.get_by_label("For you"), "Climb, waiting")).to_be_visible()
    assert_accessible(page)
    wifi.mend()
    expect(on_top(page)).to_have_text("“Climb” is saved.")
    assert rolled(table) == ["Climb"]


def test_two_tabs_share_one_queue(climbing, wifi, table):
    second = new_tab(climbing, climbing.url)
    die(second, "Search").tap()
    expect(climbing.locator(".waits b")).to_have_text(["Climb, waiting", "Search, waiting"])
    reconnect(wifi, second)
    all_sent(climbing)
    assert rolled(table) == ["Climb", "Search"]
    assert len(wifi.posts) == 2


def test_after_an_hour_a_write_asks_before_it_goes(climbing, wifi, table):
    press(die(climbing, "Search"))
    climbing.close()
    wifi.mend()
    climbing.context.clock.set_system_time(time.time() + 3700)
    page = new_tab(climbing, table.url("sheet", table.wren))
    expect(waiting(page, "over an hour ago")).to_have_count(2)
    assert not wifi.posts
    button(waiting(tray(page), "Climb"), "Cancel").tap()
    expect(waiting(page, "Climb")).to_be_hidden()
    button(page, "Send it").tap()
    expect(result(page)).to_contain_text("Search")
    assert rolled(table) == ["Search"]


def test_an_old_write_comes_into_sight_of_whatever_it_holds_up(sheet, wifi, table):
    wifi.drops_writes = True
    tab(sheet, "Gear").click()
    field(sheet, "New line").fill("Rope")
    sheet.keyboard.press("Enter")
    expect(waiting(sheet, "sent again")).to_be_visible()
    tab(sheet, "Skills").click()
    expect(on_top(sheet)).to_contain_text("Rope, waiting")
    sheet.close()
    wifi.mend()
    sheet.context.clock.set_system_time(time.time() + 3700)
    page = new_tab(sheet, table.url("sheet", table.wren))
    open_notes(page).fill("Owes Ash")
    press(button(page, "Save"))
    press(button(waiting(page.get_by_role("dialog"), "Rope"), "Send it"))
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert "Rope" in fresh(table.wren).gear
    assert fresh(table.wren).notes == "Owes Ash"


def test_a_write_waits_for_its_own_account(climbing, wifi, table):
    climbing.context.add_cookies([cookie_of(table.gm) | {"url": wifi.url}])
    reconnect(wifi, climbing)
    expect(on_top(climbing)).to_contain_text("no longer signed in")
    climbing.reload()
    die(climbing, "Search").tap()
    expect(result(climbing)).to_contain_text("Search")
    assert rolled(table) == ["Search"]
    climbing.context.add_cookies([cookie_of(table.owner) | {"url": wifi.url}])
    climbing.reload()
    expect(result(climbing)).to_contain_text("Climb")
    assert [entry.seat for entry in table.entries("roll")] == [table.gm, table.owner]


@pytest.mark.parametrize("store", [FULL, BLOCKED], ids=["full", "blocked"])
def test_a_browser_that_cannot_keep_a_write_says_so_and_sends_it(phone, wifi, table, store):
    page = phone(table.owner)
    page.add_init_script(store)
    page.goto(table.url("sheet", table.wren))
    wifi.cut = True
    die(page, "Climb").tap()
    expect(on_top(page)).to_contain_text("sent again")
    expect(on_top(page).locator("small")).to_have_text(re.compile("^Stay on this page"))
    reconnect(wifi, page)
    expect(result(page)).to_contain_text("Climb")
    assert rolled(table) == ["Climb"]


def test_a_refused_form_waits_to_be_shown_with_all_that_was_typed(phone, wifi, table):
    page = phone(table.owner, table.url("copy-from-paper"))
    wifi.drops_writes = True
    field(page, "Name").fill("Wren")
    field(page, "Gear").fill("Rope")
    button(page, "Save character").tap()
    page.goto(table.url("rules"))
    reconnect(wifi, page)
    link(waiting(page, "Not saved yet"), "Show it").tap()
    expect(page.get_by_text("Choose another name")).to_be_visible()
    expect(field(page, "Gear")).to_have_value("Rope")
    field(page, "Name").fill("Moss")
    button(page, "Save character").tap()
    expect(page.get_by_role("heading", name="Moss", exact=True)).to_be_visible()


def test_an_edit_that_is_opened_again_starts_from_what_is_waiting(phone, wifi, table):
    page = phone(table.owner, table.url("edit-character", table.wren))
    wifi.drops_writes = True
    field(page, "Gear").fill("Sword")
    button(page, "Save").tap()
    page.goto(page.url)
    expect(field(page, "Gear")).to_have_value("Sword")
    field(page, "Gear").fill("Sword, Ruby ring")
    button(page, "Save").tap()
    reconnect(wifi, page)
    expect(page.locator("#gear")).to_contain_text("Ruby ring")
    assert fresh(table.wren).gear == "Sword, Ruby ring"


def test_a_page_from_the_back_forward_cache_makes_no_second_character(phone, wifi, table):
    page = phone(table.owner, table.url("copy-from-paper"))
    devtools = page.context.new_cdp_session(page)  # Playwright loses sight of a cached page

    def run(script):
        return devtools.send("Runtime.evaluate", {"expression": script})["result"].get("value")

    run("window.isSamePage = true")
    field(page, "Name").fill("Mos")
    button(page, "Save character").tap()
    expect(page.get_by_role("heading", name="Mos", exact=True)).to_be_visible()
    run("history.back()")
    eventually(lambda: run("window.isSamePage && document.body.innerText.includes('sent already')"))
    run("{ const box = document.querySelector('[name=name]'); box.value += 's'; }")
    assert (
        run("document.querySelector('[name=name]').form.requestSubmit(), queue.writes.length") == 0
    )
    assert len(wifi.posts) == 1


@pytest.mark.skipif(connection.vendor != "sqlite", reason="it holds SQLite's one lock")
def test_a_roll_says_that_the_database_is_busy_and_is_sent_again(sheet, table):
    sheet.evaluate("htmx.config.timeout = 0")
    with transaction.atomic():
        die(sheet, "Climb").tap()
        expect(waiting(sheet, "Climb, waiting")).to_contain_text("busy")
    expect(result(sheet)).to_contain_text("Climb")
    assert rolled(table) == ["Climb"]


def test_a_write_from_before_a_restore_is_refused_by_name(climbing, wifi, table):
    epoch.begin()
    reconnect(wifi, climbing)
    expect(climbing.get_by_role("dialog")).to_contain_text("restored a backup")
    expect(climbing.get_by_role("dialog")).to_contain_text("“Climb”")
    assert rolled(table) == []


def test_a_question_that_a_reload_takes_away_is_said_to_be_not_done(sheet, table):
    field(next_roll(sheet), "Real dice").check()
    press(die(sheet, "Search"))
    press(button(sheet.get_by_role("dialog"), "6"))
    expect(sheet.get_by_role("dialog")).to_contain_text("improvement roll")
    sheet.reload()
    expect(sheet.get_by_text("“Search” was not done")).to_be_visible()
    assert (sheet.evaluate("queue.writes"), rolled(table)) == ([], [])

    press(die(sheet, "Search"))
    expect(sheet.get_by_role("dialog")).to_be_visible()
    sheet.keyboard.press("Escape")
    sheet.reload()
    expect(sheet.get_by_text("” was not done.")).to_have_count(0)


@pytest.mark.parametrize("reopened", [False, True])
def test_a_dialog_closes_when_another_tab_has_sent_its_write(sheet, wifi, table, reopened):
    other = new_tab(sheet, table.url("sheet", table.wren))
    tab(sheet, "Gear").click()
    press(link(sheet, "Move coin"))
    field(sheet, "How much").fill("10")
    field(sheet, "From").select_option("outside")
    field(sheet, "To").select_option(label="Wren")
    before, wifi.drops_writes = fresh(table.wren).coin, True
    press(button(sheet, "Move it"))
    expect(waiting(sheet, "sent again")).to_be_visible()
    if reopened:
        sheet.reload()
        press(link(sheet, "Move coin"))
        expect(button(sheet, "Move it")).to_be_visible()
    sheet.wait_for_function("() => !outbox.sending")
    sheet.evaluate("outbox.send = () => {}")  # as when a phone freezes a tab
    wifi.drops_writes = False
    press(die(other, "Climb"))
    expect(result(other)).to_contain_text("Climb")
    expect(sheet.get_by_role("dialog")).to_be_hidden()
    assert fresh(table.wren).coin == before + 10


def test_notes_from_two_tabs_do_not_overwrite_each_other_unasked(sheet, wifi, table):
    other = new_tab(sheet, table.url("sheet", table.wren))
    boxes = [open_notes(page) for page in (sheet, other)]
    wifi.drops_writes = True
    for box, words in zip(boxes, ("AAA", "BBB"), strict=True):
        box.fill(words)
        press(button(box.page, "Save"))
    expect(waiting(other, "BBB")).to_be_visible()
    reconnect(wifi, other)
    expect(other.get_by_text("It now says: “AAA”")).to_be_visible()
    assert fresh(table.wren).notes == "AAA"
