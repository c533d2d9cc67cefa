"""Whatever concerns a person reaches them on any page."""

import pytest
from django.core.cache import cache

from campaign.accounts.visitors import new_account
from campaign.models import Knock
from campaign.redrawing.catching_up import drawn_for
from sheets.campaigns.skill_list import actions as skill_list
from sheets.characters.actions import editing
from sheets.models import Skill, Status
from sheets.rolling.actions import calls
from sheets.screens.alerts import alerts_for
from sheets.training.actions import courses
from tests.open_pages import element
from tests.replaying import replayed
from tests.sheets.training.school import GOOD, NO_LESSON, School
from tests.table import fresh, text


@pytest.fixture
def school(db):
    return replayed(School)


def redrawn(table, seat, revision=""):
    headers = {"HX-Request": "true", "Skillbook-Revision": str(revision)}
    headers["Skillbook-Drawn"] = drawn_for(fresh(seat))
    return table.client(seat).get(table.url("alerts"), headers=headers)


def told(table, seat):
    """What the alerts say when fetched alone, which must be on ordinary pages too."""
    said = text(element(redrawn(table, seat).text, "alerts"))
    for route in "rules", "history":
        assert said in text(table.get(seat, route))
    return said


def news(table, seat):
    return element(table.get(seat, "rules").text, "moments")


@pytest.mark.parametrize(("answer", "word"), [("approve", "approved"), ("decline", "declined")])
def test_a_player_is_told_of_an_answer_until_they_have_seen_it(school, answer, word):
    course = school.ask()
    assert (told(school, school.gm), told(school, school.owner)) == ("Wren asks to train", "")
    school.tap(school.gm, answer, course)
    assert f"The GM {word} Wren’s course in Climb" in told(school, school.owner)
    assert told(school, school.gm) == told(school, school.other) == ""
    version = fresh(course).version
    seen = school.post(school.owner, "see-course", course)
    assert seen.url == f"{school.url('training')}#course-{course.pk}"
    assert (told(school, school.owner), fresh(course).version) == ("", version)


def test_new_terms_are_told_until_they_are_answered(school):
    course = school.ask()
    school.tap(school.gm, "change-terms", course, weeks=2, fee=5)
    assert told(school, school.owner) == "The GM offers new terms for Wren’s course in Climb"
    assert told(school, school.gm) == told(school, school.other) == ""
    school.tap(school.owner, "accept", course)
    assert told(school, school.owner) == ""


@pytest.mark.parametrize("who", ["owner", "gm"])
def test_a_week_takes_the_place_of_the_approval(school, who):
    course = school.start()
    assert "approved" in told(school, school.owner)
    school.week(course, GOOD, getattr(school, who))
    assert told(school, school.owner) == ""
    assert "Wren, week 1 of Climb: A good week" in news(school, school.owner)


def test_a_course_that_was_stopped_before_its_approval_was_seen_is_told_as_ended(school):
    school.act(courses.stop, school.start())
    assert told(school, school.owner).startswith("Wren’s course in Climb has ended.")


def test_a_week_that_ends_a_course_before_its_approval_was_seen_tells_the_end(school):
    school.week(school.start(), NO_LESSON, school.gm)
    assert told(school, school.owner) == ""
    assert "The course ended: the teacher failed" in news(school, school.owner)


def test_only_a_gm_is_told_of_a_knock(table):
    Knock.objects.create(seat=table.other, account=new_account("Otto"))
    assert told(table, table.gm) == "Somebody is waiting to be let in as Otto"
    assert told(table, table.owner) == ""


def test_only_a_gm_is_told_of_names_that_now_compare_equal(table):
    for name in "thieves' cant", "thieves’ cant":
        assert told(table, table.gm) == ""
        with table.write():
            Skill.objects.create(campaign=table.campaign, name=name, folded=name)
    assert "Two names now count as the same" in told(table, table.gm)
    assert told(table, table.owner) == ""


@pytest.mark.parametrize("practice", [False, True])
def test_a_call_is_told_by_the_skills_present_name(table, practice):
    table.act(calls.call, [fresh(table.wren)], "Climb", ask=True, practice=practice)
    table.act(skill_list.rename_skill, table.campaign.skills.get(name="Climb"), "Scale")
    assert told(table, table.owner) == "The GM asks Wren to roll Scale"
    assert told(table, table.other) == ""


def test_alerts_cost_every_page_only_a_few_queries(school, django_assert_num_queries):
    school.ask()
    for seat, queries in (fresh(school.owner), 3), (fresh(school.gm), 5):
        assert seat.campaign.rules.training
        cache.clear()
        with django_assert_num_queries(queries):
            alerts_for(seat)
    assert redrawn(school, school.owner, fresh(school.campaign).revision).status_code == 204


def test_the_dead_do_not_ask_to_train_until_they_are_brought_back(school):
    school.ask()
    school.act(editing.set_status, school.wren, Status.DEAD)
    assert told(school, school.gm) == ""
    assert "asks to study" not in text(school.get(school.gm, "party"))
    assert "Wren is dead" in text(school.get(school.gm, "training"))
    school.act(editing.set_status, school.wren, Status.ACTIVE)
    assert told(school, school.gm) == "Wren asks to train"
