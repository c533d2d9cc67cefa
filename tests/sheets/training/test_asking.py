"""A course's forms save what they showed, ask before what is final, and say what they did."""

import re

import pytest

from sheets.models import Course
from sheets.training.actions import mentors
from tests.replaying import replayed
from tests.sheets.training.school import BAD, GOOD, NO_LESSON, School, refusal, state
from tests.table import form_data, fresh


@pytest.fixture
def school(db):
    return replayed(School)


def terms(response):
    return re.search(r'name="shown" value="(\w+)"', response.content.decode())[1]


@pytest.mark.parametrize(
    ("skills", "details", "now"),
    [
        ({}, {"fee": 50}, "Costs at most 200 coin"),
        ({}, {"quest": "Fetch the bell"}, "Fetch the bell"),
        ({"Climb": 36}, {}, "LEGEND teaches ROOKIE"),
    ],
)
def test_a_request_carries_the_terms_that_were_shown(school, skills, details, now):
    shown = school.get(school.owner, "ask-mentor", school.wren, school.ash, school.climb)
    school.act(mentors.write_down, school.ash, skills, **details)
    again = school.request(school.owner, shown=terms(shown))
    assert "The terms have changed" in refusal(again)
    assert now in refusal(again)
    assert not Course.objects.exists()
    assert state(school.ask(shown=terms(again))) == "asked"


def test_the_gm_may_type_other_terms_than_the_usual(school):
    shown = school.get(school.gm, "ask-mentor", school.wren, school.ash, school.climb)
    assert school.start(fee=3, shown=terms(shown)).fee == 3


def test_declining_does_not_repeat_the_word_of_an_offer(school):
    course = school.ask()
    school.tap(school.gm, "change-terms", course, weeks=2, fee=5, word="A bargain")
    school.post(school.gm, "decline", course, **form_data(school.get(school.gm, "decline", course)))
    assert (state(course), fresh(course).word) == ("declined", "")


def test_stopping_asks_first_and_stops_only_the_course_as_it_was(school):
    course = school.start()
    asked = school.get(school.owner, "stop-course", course)
    assert (asked.context["title"], state(course)) == ("Stop Wren’s course in Climb?", "open")
    school.week(course, GOOD)
    stale = school.post(school.owner, "stop-course", course, **form_data(asked))
    assert "got there first" in refusal(stale)
    asked = school.get(school.owner, "stop-course", course)
    school.post(school.owner, "stop-course", course, **form_data(asked))
    assert state(course) == "stopped"


def test_a_week_for_everyone_names_each_who_had_none(school):
    moss, fern, reed = map(school.character, ["Moss", "Fern", "Reed"])
    birch = school.mentor("Birch")
    courses = [
        school.start(student=moss, mentor=birch, fee=0),
        school.start(student=fern),
        school.start(student=reed, fee=0),
        school.start(),
    ]
    seen = [f"{course.pk}:{course.version}" for course in courses]
    school.act(mentors.write_down, birch, {}, retired=True)
    school.week(courses[2], GOOD, school.gm)
    school.post(school.gm, "pass-week", course=seen, real="on", faces=GOOD)
    page = school.page(school.gm)
    assert "Moss was skipped. Birch is not taking students." in page
    assert "Fern was skipped. The week costs 10 coin, and Fern has 0." in page
    assert "Reed’s course had moved on" in page
    assert [fresh(course).weeks_done for course in courses] == [0, 0, 1, 1]
    assert "Fern cannot pay for the next week" in school.page(school.gm)


@pytest.mark.parametrize("faces", [GOOD, BAD, NO_LESSON, None])
def test_an_ended_course_gives_its_reason_once(school, faces):
    course = school.start(weeks=1 if faces else 2)
    school.week(course, faces or GOOD)
    if not faces:
        school.tap(school.owner, "stop-course", course)
    assert school.page(school.owner).count(fresh(course).get_ending_display()) == 1
