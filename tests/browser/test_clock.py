"""Time passes on the GM's laptop, and is felt on a player's phone."""

import re

from playwright.sync_api import expect

from rules.clock import Unit
from sheets.clock.actions import moves
from tests.browser.pages import (
    assert_accessible,
    assert_takes_large_text,
    button,
    enter_faces,
    field,
    link,
    menu,
    moment,
    on_top,
    pause,
    press,
    tray,
)
from tests.sheets.training.school import School
from tests.table import Table, fresh


def test_a_torch_burns_down_and_is_lit_again_in_two_taps(phone, laptop):
    table = Table()
    gm = laptop(table.gm, table.url("party"))
    player = phone(table.owner, table.url("sheet", table.wren))
    torches = player.locator("#time .timer"), gm.locator(".member .tag")

    def both_say(words):
        for torch in torches:
            expect(torch).to_have_text(words)

    press(link(menu(player, "sheet-menu"), "Start a timer"))
    field(player.get_by_role("dialog"), "Name").fill("Torch")
    field(player, "How many").fill("2")
    press(button(player, "Start it"))
    both_say("Torch 2 turns")
    for left in "Torch 1 turn", "Torch ended":
        press(button(gm, "+ Turn"))
        both_say(left)
    for page in gm, player:
        expect(on_top(page)).to_contain_text("Wren: “Torch” has ended.")

    press(torches[0])
    press(button(player, "Torch 2 turns"))
    both_say("Torch 2 turns")


def test_days_are_previewed_only_if_they_change_something_and_have_one_undo(phone):
    table = Table()
    moss = table.character("Moss", hp=1, hp_max=20)
    gm = phone(table.gm, table.url("party"))
    clock, preview = gm.locator("#clock"), gm.locator("#preview")
    press(button(gm, "+ Day"))
    expect(clock).to_contain_text("Day 2 ")
    expect(gm.get_by_role("dialog")).to_have_count(0)

    table.act(moves.set_rates, healing=1, upkeep=0)
    press(button(gm, "+ Week"))
    expect(preview).to_contain_text("Moss +7 HP")
    field(gm, "Leave out: Wren").check()
    field(gm, "How many").fill("9")
    expect(preview).to_contain_text("Moss +9 HP")
    expect(field(gm, "Leave out: Wren")).to_be_checked()
    assert_accessible(gm)
    assert_takes_large_text(gm)
    press(button(gm, "Let it pass"))
    expect(clock).to_contain_text("Day 11 ")
    assert (fresh(table.wren).hp, fresh(moss).hp) == (9, 10)

    press(clock.get_by_role("link"))
    press(link(gm, "Undo the last move"))
    press(button(gm, "Undo it"))
    expect(clock).to_contain_text("Day 2 ")
    assert (fresh(table.wren).hp, fresh(moss).hp) == (9, 1)


def test_a_teacher_is_sought_and_found_and_a_week_falls_due(phone, laptop):
    school = School()
    school.mentor("Birch", {"Search": 30}, fee=5, place="The lighthouse")
    gm = laptop(school.gm, school.url("party"))
    player = phone(school.owner, school.url("training"))
    press(link(player, "Seek a teacher in…"))
    field(player, "Another skill").fill("Search")
    press(button(player, "Seek"))
    expect(player.get_by_text("Waiting for the GM")).to_be_visible()
    press(link(gm.locator("#waiting"), "Answer"))
    press(button(gm, "Show Birch"))

    press(link(player, "Meet Birch"))
    press(link(player.locator("#offers"), re.compile("^Search")))
    expect(player.locator("#wager")).to_contain_text("Costs at most 20 coin")
    assert_accessible(player)
    press(button(player, "Ask the GM"))
    press(link(gm.locator("#waiting"), "Review"))
    press(button(gm, "Approve"))
    press(button(on_top(player), "Got it"))
    expect(player.locator("#alerts .slip")).to_have_count(0)
    player.goto(school.url("sheet", school.wren))
    press(link(gm, "Pass a week"))
    expect(gm.locator("#preview")).to_contain_text("a week of Search falls due")
    press(button(gm, "Let it pass"))

    due = "Week 1 of Wren’s Search is due"
    expect(link(player, due)).to_be_in_viewport()
    press(link(tray(player), due))
    field(player, "Real dice").check()
    press(button(player, "Roll week 1"))
    enter_faces(player, "2d6", "3 4")
    expect(player.get_by_role("dialog")).to_contain_text("Wren studies")
    pause(player)
    enter_faces(player, "d6", "6")
    said = "Wren, week 1 of Search: A breakthrough"
    expect(on_top(gm)).to_have_text(said)
    expect(moment(player)).to_have_accessible_name(said)
    assert_accessible(player)
    assert_takes_large_text(player)
    press(moment(player))
    expect(player.get_by_text("Week 2 is due in 7 days, on day 15.")).to_be_visible()

    player.goto(school.url("game-sessions"))
    press(link(player, re.compile("^Downtime")))
    expect(player.locator("#recap")).to_contain_text("Search with Birch")
    assert_accessible(player)
    assert_takes_large_text(player)


def test_a_refusal_at_the_top_of_a_long_page_comes_into_view(table, phone):
    table.act(moves.set_rates, healing=1, upkeep=0)
    for number in range(15):
        table.character(f"Hand {number}", hp=1, hp_max=20)
    gm = phone(table.gm, f"{table.url('pass-time')}?amount=3")
    gm.get_by_text("Healing and living costs").scroll_into_view_if_needed()
    table.act(moves.pass_time, 1, Unit.DAYS)
    press(button(gm, "Let it pass"))
    expect(gm.get_by_text("The clock has moved since you saw it")).to_be_in_viewport()
