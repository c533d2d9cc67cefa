"""Weeks fall due (W3), and each step reaches the person whose turn it is."""

import pytest

from sheets.characters.actions import editing
from sheets.models import Course
from sheets.training.actions import mentors
from tests.replaying import replayed
from tests.sheets.clock.moving import alerts, let_pass, now, part, undo
from tests.sheets.training.school import GOOD, School, refusal, state
from tests.table import everything, fresh, text


@pytest.fixture
def school(db):
    return replayed(School)


def roll(school, course, faces=GOOD, seat=None, **data):
    return school.tap(seat or school.owner, "roll-week", course, real="on", faces=faces, **data)


def due(school, course):
    return fresh(course).weeks_due(now(school).day)


def test_from_the_request_to_the_end(school):
    def waiting():
        return alerts(school, school.gm), alerts(school, school.owner)

    course = school.ask(weeks=2)
    let_pass(school, 9)  # which counts for nothing, as it is not approved yet
    assert waiting() == ("Wren asks to train", "")
    school.tap(school.gm, "approve", course)
    assert waiting()[1].startswith("The GM approved Wren’s course in Climb.")
    assert "Week 1 is due in 7 days, on day 17." in school.page(school.owner)
    assert "Pass a week" in school.page(school.gm)
    let_pass(school, 6)
    before = everything()
    assert "Week 1 is due on day 17" in refusal(roll(school, course))
    assert everything() == before
    assert "Pass 1 day" in part(school, school.gm, "waiting", "party")
    assert "a week of Climb falls due" in text(school.get(school.gm, "pass-time", amount=1))
    let_pass(school, 1)
    assert waiting() == ("", "Week 1 of Wren’s Climb is due")
    roll(school, course)
    assert waiting() == ("", "")
    assert "Week 2 is due in 7 days, on day 24." in school.page(school.owner)
    let_pass(school, 70)
    assert due(school, course) == 1
    roll(school, course)
    assert (state(course), school.standing()) == ("weeks_done", ("ROOKIE+NO", 80))
    assert (*waiting(), alerts(school, school.other)) == ("", "", "")


def test_a_player_rolls_all_that_are_due_at_once_and_the_gm_the_rest(school):
    course = school.start()
    let_pass(school, 20)
    assert "Roll 2 weeks at once" in school.page(school.owner)
    roll(school, course, f"{GOOD} {GOOD}", remaining="yes")
    assert school.standing() == ("ROOKIE+NO", 80)
    roll(school, course, seat=school.gm)
    assert "Week 4 is due in 8 days, on day 29." in school.page(school.owner)


def test_the_days_count_from_the_quest(school):
    course = school.start(quest="Fetch the goat")
    let_pass(school, 30)
    assert due(school, course) == 0
    assert "Wren · A quest first" in part(school, school.gm, "waiting", "party")
    school.tap(school.gm, "finish-quest", course)
    assert "The quest is done, so Wren’s course in Climb begins." in alerts(school, school.owner)
    let_pass(school, 13)
    assert due(school, course) == 1


def test_the_gm_is_told_whose_week_is_theirs_to_roll(school):
    school.start(student=school.character("Moss", seat=None, coin=100))
    let_pass(school, 7)
    assert "Moss · A week is due" in part(school, school.gm, "waiting", "party")


def test_undoing_days_keeps_the_week_and_undoing_the_week_makes_it_due_again(school):
    course, move = school.start(), let_pass(school, 7)
    roll(school, course)
    undo(school, move)
    assert (due(school, course), school.standing()) == (0, ("ROOKIE+N", 90))
    let_pass(school, 7)
    assert due(school, course) == 0
    undo(school, school.entries("week")[0])
    assert (due(school, course), school.standing()) == (1, ("ROOKIE", 100))


def test_a_button_drawn_before_the_days_were_undone_rolls_nothing(school):
    course = school.start()
    undo(school, let_pass(school, 7))
    assert "is due on day 8" in refusal(roll(school, course))


def test_setting_the_day_brings_no_week_nearer(school):
    course = school.start()
    for day in 200, 50:
        school.post(school.gm, "set-day", day=day)
        assert (due(school, course), fresh(course).next_due) == (0, day + 7)


def test_a_course_from_before_the_clock_has_all_its_weeks_due(school):
    course = school.start(weeks=2)
    Course.objects.update(began=None)
    school.post(school.gm, "set-day", day=50)
    roll(school, course, f"{GOOD} {GOOD}", remaining="yes")
    assert state(course) == "weeks_done"


def test_but_not_if_its_quest_was_still_to_do(school):
    course = school.start(weeks=2, quest="Fetch the goat")
    Course.objects.update(began=None)
    school.tap(school.gm, "finish-quest", course)
    assert (due(school, course), fresh(course).next_due) == (0, 8)


def test_the_gm_is_shown_a_week_that_its_student_cannot_pay_for(school):
    school.start(fee=98)
    let_pass(school, 7, upkeep=5)
    assert "Wren cannot pay for the next week" in part(school, school.gm, "waiting", "party")


@pytest.mark.parametrize("gone", ["student", "teacher"])
def test_nobody_is_called_to_a_week_that_cannot_be_rolled(school, gone):
    course = school.start()
    school.post(school.owner, "see-course", course)
    let_pass(school, 7)
    if gone == "student":
        school.act(editing.set_status, school.wren, "dead")
    else:
        school.act(mentors.write_down, school.ash, {}, retired=True)
    refusal(roll(school, course))
    assert alerts(school, school.owner) == ""


def test_nobody_is_told_to_roll_a_week_for_the_dead(school):
    school.start()
    Course.objects.update(unseen=True)
    let_pass(school, 7)
    assert "is due" in text(school.get(school.owner, "rules"))
    school.act(editing.set_status, fresh(school.wren), "dead")
    assert "Climb is due" not in text(school.get(school.owner, "rules"))
    assert "Wren · Climb" in school.page(school.owner)
