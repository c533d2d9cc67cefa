"""A sheet keeps its room, its tray shows one thing at a time, and nothing moves under a thumb."""

from playwright.sync_api import expect

from rules.clock import Unit
from sheets.characters.actions import editing
from sheets.clock.actions import moves, timers
from sheets.models import Counter, Status
from sheets.party.actions import reward
from sheets.rolling.actions import calls
from sheets.training.actions import seeking
from tests.browser.pages import (
    assert_accessible,
    button,
    die,
    field,
    link,
    next_roll,
    on_top,
    press,
    tray,
)
from tests.table import Table, fresh

SMALL = {"width": 375, "height": 667}
ROOM = """() => {
  const edge = (id) => document.getElementById(id).getBoundingClientRect();
  return edge("tray").top - edge("who").bottom;
}"""


def test_the_content_keeps_its_room_whatever_is_going_on(phone):
    table = Table()
    moss = table.character("Moss", seat=table.other)
    page = phone(table.owner, table.url("sheet", table.wren), viewport=SMALL)
    room = page.evaluate(ROOM)
    assert room >= 0.6 * SMALL["height"]

    def leads(words):
        expect(on_top(page)).to_contain_text(words)
        assert page.evaluate(ROOM) == room

    table.roll("Search", 1, character=moss)
    leads("Moss")
    table.act(editing.set_counters, table.wren, {Counter.HP: 4})
    leads("Wren lost 5 HP")
    table.act(reward, [fresh(table.wren)], xp=1200, coin=30)
    leads("Wren got 1,200 XP and 30 coin.")
    table.act(calls.call, [fresh(table.wren)], "Search", ask=True, modifier=-1)
    leads("The GM asks")
    expect(page.locator("#tray-handle")).to_have_text("2 more")
    page.context.set_offline(True)
    die(page, "Climb").tap()
    leads("Climb, waiting")

    assert_accessible(page)
    expect(button(tray(page), "Got it")).to_have_count(2)
    for control in button(page, "Roll Search"), button(page, "Cancel"):
        control.click(trial=True)
    assert_accessible(page)


def test_timers_take_no_room_and_move_no_skill(phone):
    table = Table()
    table.act(moves.pass_time, 11, Unit.DAYS)
    table.act(seeking.seek, table.wren, "Swim", by=table.owner)
    page = phone(table.owner, table.url("sheet", table.wren), viewport=SMALL)
    room, was_at = page.evaluate(ROOM), die(page, "Climb").bounding_box()
    assert room >= 0.6 * SMALL["height"]
    for turns, name in enumerate(["Torch", "Spider venom", "Protection from evil"], 1):
        table.act(timers.start, table.wren, name, turns, Unit.TURNS)
    table.act(moves.pass_time, 1, Unit.TURNS)
    expect(on_top(page)).to_contain_text("“Torch” has ended.")
    expect(page.locator("#time .timer")).to_have_count(3)
    assert (page.evaluate(ROOM), die(page, "Climb").bounding_box()) == (room, was_at)


def test_my_result_leads_for_a_minute_and_then_gives_way_to_the_news(phone):
    table = Table()
    moss = table.character("Moss", seat=table.other)
    page = phone(table.owner)
    page.clock.install()
    page.goto(table.url("sheet", table.wren))
    table.roll("Climb", 1, by=table.owner)
    table.roll("Search", 1, character=moss)
    expect(page.locator("#others")).to_contain_text("Moss")
    expect(on_top(page)).to_contain_text("Wren Climb")
    page.clock.fast_forward(61_000)
    expect(on_top(page)).to_contain_text("Moss Search")
    press(link(tray(page), "Undo"))
    expect(page.get_by_role("dialog")).to_contain_text("Wren Climb")


def test_a_skill_moves_up_only_at_the_next_visit(phone):
    table = Table(listed=["Climb", "Lore", "Search"])
    page = phone(table.owner, table.url("sheet", table.wren))
    names = page.locator("#skills button.die")

    def order():
        return names.evaluate_all("all => all.map((each) => each.value)")

    was_at = die(page, "Lore").bounding_box()
    table.act(editing.correct, table.wren, {"Search": 30, "Archery": 31})
    expect(die(page, "Archery")).to_be_visible()
    assert order() == ["Climb", "Lore", "Search", "Archery"]
    assert die(page, "Lore").bounding_box() == was_at
    page.reload()
    assert order() == ["Archery", "Search", "Climb", "Lore"]


def test_one_button_shows_what_goes_with_the_next_roll(phone, table):
    page = phone(table.owner, table.url("sheet", table.wren))
    says = page.locator("#next-roll")
    button(next_roll(page), "Lower the modifier").tap()
    field(page, "Practice").check()
    expect(says).to_have_text("−1Practice")
    die(page, "Climb").tap()
    expect(on_top(page)).to_contain_text("practice")
    expect(says).to_have_text("±0")
    expect(field(page, "Modifier")).to_be_hidden()


def test_news_waits_its_turn_behind_a_call(phone):
    table = Table()
    moss = table.character("Moss", seat=table.other)
    table.act(calls.call, [fresh(table.wren)], "Search", ask=True)
    page = phone(table.owner, table.url("sheet", moss))
    table.act(editing.set_status, moss, Status.DEAD)
    expect(page.locator("#tray-handle")).to_have_text("1 more")
    expect(on_top(page)).to_have_text("The GM asks Wren to roll Search")
    expect(page.locator(".news")).to_have_css("animation-play-state", "paused")
    table.act(calls.stop_waiting)
    expect(on_top(page)).to_have_text("Moss has died")
