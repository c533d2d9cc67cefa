"""Training's forms, used as people really use them."""

import re

import pytest
from playwright.sync_api import expect

from sheets.training.actions import mentors
from tests.browser.pages import (
    button,
    enter_faces,
    field,
    link,
    menu,
    pause,
    press,
)
from tests.sheets.training.school import School, state


@pytest.fixture
def school(server):
    return School()


def test_enter_asks_and_a_raised_fee_is_shown_first(school, phone):
    player = phone(school.owner, school.url("training"))
    link(player.locator("#offers"), re.compile("^Climb")).click()
    field(player, "Weeks").fill("2")
    expect(player.get_by_role("dialog")).to_contain_text("Costs at most 20 coin")
    school.act(mentors.write_down, school.ash, {}, fee=30)
    field(player, "Weeks").press("Enter")
    expect(player.get_by_role("dialog")).to_contain_text("The terms have changed")
    expect(player.get_by_role("dialog")).to_contain_text("Costs at most 60 coin")
    pause(player)
    field(player, "Weeks").press("Enter")
    expect(player.get_by_text("Waiting for the GM.")).to_be_visible()
    assert (school.newest().weeks, school.newest().fee) == (2, 30)


def test_a_fee_is_waived_once_the_skipped_are_named_and_stopping_asks(school, laptop):
    course = school.start()
    gm = laptop(school.gm, school.url("training"))
    press(button(menu(gm, f"course-{course.pk}-menu"), "Waive the next week’s fee"))
    expect(gm.get_by_text("The GM has waived")).to_be_visible()
    field(gm, "Real dice").check()
    press(button(gm, "Roll week 1"))
    enter_faces(gm, "2d6", "3 4")
    gm.get_by_role("dialog").get_by_label("Roll d6.").fill("5")
    press(button(gm, "Enter"))
    expect(button(gm, "Roll week 2")).to_be_visible()
    expect(gm.get_by_text("The GM has waived")).to_have_count(0)

    school.set_coin(0)
    press(button(menu(gm, "training-menu"), "Roll a week for everyone, due or not"))
    expect(gm.locator("#messages")).to_contain_text("Wren was skipped. The week costs 10 coin")

    press(link(menu(gm, f"course-{course.pk}-menu"), "Stop the course"))
    expect(gm.get_by_role("dialog")).to_contain_text("Stop Wren’s course in Climb?")
    assert state(course) == "open"
    press(button(gm, "Stop the course"))
    expect(gm.get_by_text("It ended because it was stopped.")).to_be_visible()


def test_back_correct_and_save_makes_no_second_mentor(school, laptop):
    gm = laptop(school.gm, school.url("new-mentor"))
    field(gm, "Name").fill("Brich")
    field(gm, "Another skill").first.fill("Search")
    field(gm, "Stands at").first.fill("master")
    button(gm, "Save mentor").click()
    expect(link(gm, "Brich")).to_be_visible()
    gm.go_back()
    expect(field(gm, "Name")).to_be_disabled()
    expect(button(gm, "Save mentor")).to_be_disabled()
    field(gm, "Name").press("Enter")
    press(link(gm, "Cancel"))
    expect(link(gm, "Brich")).to_have_count(1)
    assert school.campaign.mentors.count() == 2
