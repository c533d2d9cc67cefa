"""Alerts arrive on pages that do not redraw themselves, and cover nothing."""

import re

from playwright.sync_api import expect

from rules.clock import Unit
from sheets.clock.actions import moves
from sheets.rolling.actions import calls
from tests.browser.pages import assert_accessible, button, field, link, on_top, press, tray
from tests.sheets.training.school import School
from tests.table import fresh


def test_they_arrive_on_any_page_and_leave_a_form_alone(phone, laptop):
    school = School()
    gm = laptop(school.gm, school.url("new-mentor"))
    player = phone(school.owner, school.url("rules") + "#T5")
    field(gm, "Name").fill("Half a na")
    course = school.ask()
    expect(link(gm, "Wren asks to train")).to_be_in_viewport()
    expect(link(gm, "Training 1")).to_be_visible()
    expect(field(gm, "Name")).to_have_value("Half a na")
    expect(field(gm, "Name")).to_be_focused()

    school.tap(school.gm, "approve", course)
    school.act(calls.call, [fresh(school.wren)], "Search", ask=True)
    expect(link(gm, "Wren asks to train")).to_have_count(0)
    expect(link(player, "The GM asks Wren to roll Search")).to_be_in_viewport()
    button(tray(player), "See it").click()
    expect(player.get_by_text("Week 1 is due in 7 days")).to_be_visible()
    expect(player.locator("#alerts")).not_to_contain_text("approved")
    school.act(moves.pass_time, 7, Unit.DAYS)
    expect(button(player, "Roll week 1")).to_be_visible()


def test_a_call_to_another_character_follows_this_ones(phone):
    school = School()
    moss = school.character("Moss", seat=school.owner)
    school.act(calls.call, [fresh(school.wren), fresh(moss)], "Climb", ask=True)
    player = phone(school.owner, school.url("sheet", school.wren))
    expect(button(on_top(player), "Roll Climb")).to_be_visible()
    assert_accessible(player)
    press(link(tray(player), "The GM asks Moss to roll Climb"))
    expect(player).to_have_title(re.compile("^Moss"))
