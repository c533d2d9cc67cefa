"""A new rating is shown once on each device, and a wound until it has been seen."""

import re

from playwright.sync_api import expect

from rules.clock import Unit
from sheets.characters.actions import editing
from sheets.clock.actions import moves
from sheets.models import Counter, Status
from sheets.rolling.actions import calls
from tests.browser.pages import (
    assert_accessible,
    assert_takes_large_text,
    button,
    die,
    enter_faces,
    field,
    link,
    moment,
    next_roll,
    on_top,
    pause,
    press,
    tray,
)
from tests.sheets.training.school import BAD, School
from tests.table import Table, fresh

SAID = "Moss is now VERSED at Climb"


def one_letter_short():
    table = Table()
    table.moss = table.character("Moss", {"Climb": "NOVICE+VERSE"}, seat=table.other)
    table.roll("Search", 1)
    return table


def test_it_fills_its_players_screen_and_is_news_elsewhere(phone, laptop):
    table = one_letter_short()
    own = phone(table.other, table.url("sheet", table.moss))
    other = phone(table.owner, table.url("sheet", table.wren))
    gm = laptop(table.gm, table.url("settings"))
    field(next_roll(own), "Real dice").check()
    die(own, "Climb").tap()
    enter_faces(own, "d8", "6")
    expect(own.get_by_role("dialog")).to_contain_text("improvement roll")
    pause(own)
    enter_faces(own, "d8", "8")
    for page in other, gm:
        expect(on_top(page)).to_have_text(SAID)
        expect(moment(page)).to_have_count(0)
    expect(other.locator("#others")).to_contain_text("Moss")
    expect(moment(own)).to_have_accessible_name(SAID)
    expect(moment(own)).to_contain_text("It took 1 attempt.")
    assert own.evaluate("document.getAnimations().length") == 0
    assert_accessible(own)
    assert_takes_large_text(own)
    press(moment(own))
    expect(moment(own)).to_have_count(0)

    newcomer = phone(table.other, table.url("party"))
    for page in own, other, newcomer:
        page.reload()
        expect(page.locator("#moments > *")).to_have_count(1)
        expect(page.locator("#moment, .news")).to_have_count(0)


def test_news_of_one_goes_with_its_undo(phone):
    table = one_letter_short()
    page = phone(table.owner, table.url("sheet", table.wren))
    earned = table.roll("Climb", 6, 8, character=table.moss)
    page.locator(".slip.news").evaluate("slip => (slip.style.animation = 'none')")
    table.undo(earned)
    expect(page.locator(".slip.news")).to_have_count(0)


def test_it_waits_for_a_phone_that_was_away_and_for_a_dialog(phone):
    table = one_letter_short()
    page = phone(table.other, table.url("sheet", table.moss))
    page.goto("about:blank")
    earned = table.roll("Climb", 6, 8, character=table.moss)
    page.goto(table.url("sheet", table.moss))
    expect(moment(page)).to_be_visible()
    table.undo(earned)
    expect(moment(page)).to_have_count(0)

    link(tray(page), "Add note").tap()
    expect(page.get_by_role("dialog")).to_be_visible()
    table.roll("Climb", 6, 8, character=table.moss)
    expect(page.locator("#moments > *")).to_have_count(1)
    expect(moment(page)).to_have_count(0)
    page.keyboard.press("Escape")
    expect(moment(page)).to_be_visible()
    page.keyboard.press("Escape")
    expect(moment(page)).to_have_count(0)


def test_wounds_stay_on_every_page_until_they_are_seen(phone):
    table = Table()
    page = phone(table.owner, table.url("history"))
    for hp in 7, 4:
        table.act(editing.set_counters, table.wren, {Counter.HP: hp})
    wound = page.get_by_text("Wren lost 5 HP, and now has 4.")
    expect(wound).to_be_in_viewport()
    page.goto(table.url("sheet", table.wren))
    expect(wound).to_be_in_viewport()
    assert_accessible(page)
    button(page, "Got it").tap()
    expect(wound).to_have_count(0)
    page.reload()
    expect(wound).to_have_count(0)


def test_it_leaves_the_tray_within_reach(phone):
    table = one_letter_short()
    page = phone(table.other, table.url("sheet", table.moss))
    table.roll("Climb", 6, 8, character=table.moss)
    table.act(calls.call, [fresh(table.moss)], "Search", ask=True)
    expect(moment(page)).to_be_visible()
    button(on_top(page), "Roll Search").tap()
    expect(moment(page)).to_have_count(0)
    expect(on_top(page)).to_contain_text("Moss Search")


def test_a_death_has_a_moment_of_its_own(phone):
    table = one_letter_short()
    own, other = (phone(seat, table.url("party")) for seat in (table.other, table.owner))
    table.act(editing.set_status, table.moss, Status.DEAD, cause="The well", last_words="Oh")
    expect(moment(own)).to_contain_text(re.compile("Moss has died.*The well.*Oh", re.S))
    expect(on_top(other)).to_have_text("Moss has died")
    assert_accessible(own)
    own.goto(table.url("sheet", table.moss))
    expect(link(own.locator("#gone"), "Make a character")).to_be_in_viewport()


def test_a_lost_rating_is_drawn_with_its_letter_struck_out(phone):
    school = School()
    school.correct("NOVICE")
    course = school.start()
    school.act(moves.pass_time, 7, Unit.DAYS)
    page = phone(school.owner, school.url("sheet", school.wren))
    school.week(course, BAD)
    expect(moment(page)).to_have_accessible_name("Wren, week 1 of Climb: A bad week")
    press(moment(page))
    expect(moment(page)).to_have_accessible_name("Wren has dropped to ROOKIE at Climb")
    expect(moment(page).locator(".gone")).to_have_text("E")
    assert_accessible(page)
