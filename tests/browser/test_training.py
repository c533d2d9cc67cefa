"""A course played out between a phone and a laptop, and the GM's screen."""

import re

from playwright.sync_api import expect

from sheets.characters.actions import editing
from sheets.models import Counter
from sheets.training.actions import mentors
from tests.browser.pages import (
    assert_accessible,
    assert_takes_large_text,
    button,
    enter_faces,
    field,
    link,
    moment,
    press,
)
from tests.table import Table


def stays_loaded(*pages):
    """Returns a check that none of the pages has been loaded again since."""
    for page in pages:
        page.evaluate("window.untouched = true")
    return lambda: all(page.evaluate("window.untouched") for page in pages)


def test_a_player_asks_the_gm_approves_and_the_weeks_play_out_on_both(phone, laptop):
    table = Table()
    table.act(editing.set_counters, table.wren, {Counter.COIN: 50})
    gm = laptop(table.gm, table.url("new-mentor"))
    field(gm, "Name").fill("Ash")
    field(gm, "Another skill").first.fill("Climb")
    field(gm, "Stands at").first.fill("master")
    field(gm, "Coin a week").fill("10")
    field(gm, "Shown to every player").check()
    assert_accessible(gm)
    button(gm, "Save mentor").click()
    expect(button(gm, "Hide Ash")).to_be_visible()

    player = phone(table.owner, table.url("training"))
    never_reloaded = stays_loaded(gm, player)
    link(player.locator("#offers"), re.compile("^Climb MASTER teaches ROOKIE")).click()
    wager = player.get_by_role("dialog").locator("#wager")
    expect(wager).to_contain_text("Dangerous")
    expect(wager).to_contain_text("60% worse")
    field(player, "Weeks").fill("2")
    expect(wager).to_contain_text("Costs at most 20 coin")
    assert_accessible(player)
    press(button(player, "Ask the GM"))
    expect(player.get_by_text("Waiting for the GM.")).to_be_visible()

    expect(link(gm, "Training 1")).to_be_visible()
    expect(gm.locator("#courses")).to_contain_text("Costs at most 20 coin")
    assert_accessible(gm)
    press(button(gm, "Approve"))
    expect(player.get_by_text("Week 1 is due in 7 days, on day 8.")).to_be_visible()
    expect(button(player, "Roll week 1")).to_have_count(0)
    press(link(gm, "Pass a week"))
    press(button(gm, "Let it pass"))

    field(player, "Real dice").check()
    press(button(player, "Roll week 1"))
    enter_faces(player, "2d6", "3 4")
    player.get_by_role("dialog").get_by_label("Roll d6.").fill("6")
    press(button(player, "Enter"))
    expect(moment(player)).to_contain_text("wrote 4 letters of NOVICE")
    press(moment(player))
    for page in gm, player:
        expect(
            link(page.locator("#courses"), re.compile("wrote 4 letters of NOVICE"))
        ).to_be_visible()
    assert_accessible(player)
    assert_takes_large_text(player)

    press(button(gm, "Roll week 2"))
    for page in gm, player:
        expect(link(page.locator("#courses"), re.compile("week 2: Ash"))).to_be_visible()
        expect(page.get_by_text("It ended because")).to_be_visible()
    assert never_reloaded()


def test_the_gms_screen(phone, laptop):
    table = Table()
    table.character("Moss", {"Search": "NOVICE"}, seat=table.other)
    mentor = table.act(mentors.write_down, None, {"Climb": 30}, name="Ash", shown=True)
    gm, player = laptop(table.gm, table.url("party")), phone(table.owner, table.url("party"))
    never_reloaded = stays_loaded(gm)
    table.post(table.owner, "ask-mentor", table.wren, mentor, mentor.skills.get().skill, weeks=4)
    expect(link(gm.locator("#waiting"), "Review")).to_be_visible()

    gm.get_by_role("radio", name="Search").check()
    link(gm, "Roll Search for Moss, NOVICE").click()
    field(gm, "Note").fill("the false floor")
    assert_accessible(gm)
    press(button(gm.get_by_role("dialog"), "Roll sealed"))
    expect(gm.locator("#sealed")).to_contain_text(re.compile("Success|Failure"))
    expect(player.locator("#recent")).to_contain_text("rolled in secret")
    expect(player.locator("main")).not_to_contain_text(re.compile("Success|Failure|false floor"))

    gm.get_by_role("radio", name="Climb").check()
    press(link(gm, "More ways"))
    expect(field(gm, "Skill")).to_have_value("Climb")
    assert_accessible(gm)
    press(button(gm.get_by_role("dialog"), "Ask their phones"))
    expect(gm.locator("#call")).to_contain_text("Waiting for Wren")
    assert_accessible(gm)
    press(button(gm, "Reveal Moss’s Search"))
    expect(player.locator("#recent")).to_contain_text("the false floor")

    link(player, "The GM asks Wren to roll Climb").click()
    button(player, "Roll Climb").click()
    expect(gm.locator("#call")).to_contain_text(re.compile("Success|Failure"))
    expect(gm.locator("#call")).not_to_contain_text("Waiting for Wren")
    press(button(gm, "Stop waiting"))
    expect(gm.locator("#call")).not_to_contain_text("Waiting for")
    assert never_reloaded()
