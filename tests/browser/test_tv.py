"""A TV that nobody touches."""

from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from sheets.tv import actions
from tests.browser.pages import (
    assert_accessible,
    button,
    die,
    enter_faces,
    field,
    link,
    next_roll,
    on_top,
    pause,
    press,
)
from tests.table import Table, fresh

LONG = "Wilhelmina Wolfeschlegelsteinhausen"
MOMENT_MS = 12_000
POLL_MS = 3_000
HAS_STREAM = "Boolean(tv.stream) && tv.stream.readyState !== EventSource.CLOSED"
SET_HIDDEN = """value => {
    Object.defineProperty(document, "hidden", {value, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def open_tv(laptop, table, route="tv", height=720):
    table.act(actions.switch_on)
    tv = laptop(viewport={"width": height * 16 // 9, "height": height})
    tv.clock.install()
    tv.goto(reverse(route, args=[fresh(table.campaign).tv_code]))
    return tv


def latest(tv):
    return tv.get_by_role("region", name="The latest roll")


def test_a_rating_earned_on_a_phone_is_seen_on_every_screen(phone, laptop):
    table = Table()
    moss = table.character("Moss", {"Climb": "NOVICE+VERSE"}, seat=table.other)
    own = phone(table.other, table.url("sheet", moss))
    another = phone(table.owner, table.url("sheet", table.wren))
    gm = laptop(table.gm, table.url("party"))
    tv = open_tv(laptop, table)
    expect(tv.get_by_text("One letter from VERSED")).to_be_visible()
    tv.clock.pause_at(datetime.now(UTC) + timedelta(hours=1))

    field(next_roll(own), "Real dice").check()
    own.keyboard.press("Escape")
    die(own, "Climb").click()
    enter_faces(own, "d8", "8")
    expect(own.get_by_role("dialog").get_by_role("textbox")).to_be_empty()
    pause(own)
    enter_faces(own, "d8", "8")
    for page in another, gm:
        expect(on_top(page)).to_contain_text("VERSED")
    expect(own.get_by_role("dialog").locator(".word")).to_have_text("VERSED")
    expect(tv.locator("#stage .word")).to_have_text("VERSED")

    tv.clock.fast_forward(MOMENT_MS)
    expect(tv.locator("#stage")).to_be_empty()
    table.roll("Search", 1)
    expect(latest(tv)).to_contain_text("Search")
    assert tv.locator("#stage > *").count() == 0
    tv.reload()
    assert tv.locator("#stage > *").count() == 0


def test_the_gm_makes_the_link_and_an_open_tv_says_when_it_is_replaced(laptop):
    table = Table()
    gm = laptop(table.gm, table.url("tv-link"))
    button(gm, "Make a link").click()
    tv = laptop(path=field(gm, "Link").input_value())
    assert_accessible(gm)
    assert_accessible(tv)
    table.roll("Climb", 6, 8, character=table.character("Moss", {"Climb": "NOVICE+VERSE"}))
    expect(tv.locator("#stage .word")).to_have_text("VERSED")
    assert_accessible(tv)
    press(link(gm, "Replace the link"))
    press(button(gm, "Replace it"))
    expect(tv.get_by_role("heading", level=1)).to_have_text("This link shows no table")
    expect(field(gm, "Link")).not_to_have_value(tv.url)
    assert tv.context.cookies() == []


def test_it_outlasts_a_restart_and_an_upgrade_without_loading_a_page(laptop, server):
    table = Table()
    for _ in range(4):
        table.roll("Climb", 1)
    tv = open_tv(laptop, table)
    size, loads = tv.locator("*").count(), []
    tv.on("framenavigated", lambda frame: loads.append(frame.url))

    def upgraded(route):
        route.fulfill(response=(old := route.fetch()), body=old.text().replace("?v=", "?v=new"))

    server.kill()
    expect(tv.get_by_text("Out of touch")).to_be_visible()
    expect(latest(tv)).to_contain_text("Climb")
    table.roll("Search", 1)
    server.start()
    tv.route(tv.url, upgraded)
    table.roll("Search", 1)
    tv.clock.fast_forward("02:00:00")
    expect(tv.locator("#lately")).to_contain_text("Search")
    expect(tv.get_by_text("Out of touch")).to_be_hidden()
    expect(tv.locator("[rel=stylesheet][href*='v=new']")).to_have_count(2)
    expect(tv.locator("*")).to_have_count(size)
    assert loads == []
    tv.unroute_all(behavior="ignoreErrors")


@pytest.mark.parametrize(("count", "height"), [(2, 1080), (6, 720), (12, 720)])
def test_everything_fits_with_long_words(laptop, count, height):
    table = Table(wren=False)
    skill = "Underwater Basket Weaving by Night"
    for number in range(count):
        last = table.character(f"{LONG} {number}", {skill: "NOVICE+VERSE"}, hp=100, hp_max=120)
    table.roll(skill, 6, 1, character=last)
    tv = open_tv(laptop, table, height=height)
    expect(tv.locator("#party li")).to_have_count(count)
    parts = tv.locator("#heading, #latest h2, .beats, #lately, #party").all()
    boxes = [part.bounding_box() for part in parts]
    edges = [edge for box in boxes for edge in (box["y"], box["y"] + box["height"])]
    assert [round(edge) for edge in edges] == sorted(round(edge) for edge in edges)
    assert edges[-1] <= height
    for part in tv.locator(".thrown, .says, .health, .goal").all():
        expect(part).to_be_in_viewport(ratio=0.99)


def test_the_overlay_is_transparent(laptop):
    tv = open_tv(laptop, Table(), "tv-overlay")
    for part in "html", "body", "main":
        expect(tv.locator(part)).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(tv.get_by_role("heading", name="Wren")).to_be_visible()


def test_tvs_that_are_all_in_view_leave_the_gms_page_a_connection(laptop):
    table = Table()
    table.act(actions.switch_on)
    gm = laptop(table.gm, table.url("party"))
    tvs = [gm.context.new_page() for _ in range(5)]
    for tv in tvs:
        tv.goto(reverse("tv", args=[fresh(table.campaign).tv_code]))
    press(button(gm, "Wren loses 1 HP"))
    expect(gm.locator(".member")).to_contain_text("HP 8/11")
    for tv in tvs:
        expect(tv.locator(".health")).to_have_text("8 HP")

    # When the one with the stream is closed, another takes over.
    (holder,) = (tv for tv in tvs if tv.evaluate(HAS_STREAM))
    holder.close()
    table.roll("Search", 1)
    for tv in set(tvs) - {holder}:
        expect(latest(tv)).to_contain_text("Search")


def test_a_hidden_tv_holds_no_stream_and_still_keeps_up(laptop):
    """Streaming software may call an overlay hidden while it is on the air."""
    table = Table()
    tv = open_tv(laptop, table, "tv-overlay")
    tv.evaluate(SET_HIDDEN, True)
    table.roll("Search", 1)
    tv.clock.fast_forward(POLL_MS)
    expect(latest(tv)).to_contain_text("Search")
    assert not tv.evaluate(HAS_STREAM)
    tv.evaluate(SET_HIDDEN, False)
    assert tv.evaluate(HAS_STREAM)
