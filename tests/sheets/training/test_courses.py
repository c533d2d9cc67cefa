"""A course, from the request to its last week, through the pages."""

import re

import pytest

from sheets.campaigns.skill_list import actions as skill_list
from sheets.characters.actions import editing
from sheets.models import Course
from tests.replaying import replayed
from tests.sheets.training.school import BAD, BEST, GOOD, NO_LESSON, School, queries, refusal, state
from tests.table import everything, form_data, fresh, text


@pytest.fixture
def school(db):
    return replayed(School)


def wager(school, seat, **query):
    return text(school.get(seat, "ask-mentor", school.wren, school.ash, school.climb, **query))


def test_a_course_from_request_to_sheet(school):
    assert "Costs at most 40 coin" in wager(school, school.owner)
    course = school.ask(weeks=2, fee=0, stage="open")
    assert (state(course), course.fee) == ("asked", 10)
    assert "Training 1" in school.page(school.gm)
    assert "Wren · Climb" in school.page(school.gm)
    assert "Climb" not in school.page(school.other)
    assert "Waiting for the GM" in refusal(school.week(course, GOOD))
    assert "Waiting for the GM" in refusal(school.tap(school.owner, "accept", course))
    school.tap(school.gm, "approve", course)
    school.week(course, BEST)
    school.week(course, BAD, school.gm)
    assert school.standing() == ("ROOKIE+NOV", 80)
    page = school.page(school.other)
    assert "Week 1 teacher rolled 6 6 N O V I C E Week 2 teacher rolled 6 1 N O V I C E" in page
    first, second = school.rows(school.other)
    assert "Ash rolled [3] [3] to teach. Wren rolled [6] to learn, and wrote 4 letters of" in first
    assert "Wren rolled [1] to learn, and lost the I of NOVICE (paid 10 coin)" in second
    drawn = re.findall(r'<i class="(.*?)">(.)</i>', school.get(school.gm, "training").text)
    assert {("on new", "N"), ("on", "N"), ("gone", "I"), ("", "E")} <= set(drawn)
    assert page.count("the agreed weeks are over") == 1
    assert "Ash: Climb, 2 weeks" in text(school.get(school.other, "sheet", school.wren))


def test_the_wager_names_the_likely_loss(school):
    said = wager(school, school.owner)
    assert "Dangerous why? 21% better 19% same 60% worse" in said
    assert "Drops to UNABLE, and is barred from training it 60%" in said
    school.correct("NOVICE")
    said = wager(school, school.owner, weeks=12)
    assert "A gamble why? 48% better 23% same 29% worse" in said
    assert "Falls to ROOKIE or lower 29%" in said
    school.correct("NOVICE+VERS")
    said = wager(school, school.owner)
    assert not any(words in said for words in ("Dangerous", "Falls to", "Drops to"))


def test_the_wager_follows_the_weeks_despite_a_slip_in_the_fee(school):
    assert "Costs at most 20 coin" in wager(school, school.gm, weeks=2, fee="x")


def test_with_odds_off_only_the_gm_sees_figures(db):
    school = School(show_odds=False)
    school.ask()
    for page in wager(school, school.owner), school.page(school.owner):
        assert "Dangerous why?" in page
        assert "%" not in page
    assert "60% worse" in school.page(school.gm)


@pytest.mark.parametrize("weeks", ["", "0", "53"])
def test_weeks_out_of_range(school, weeks):
    assert "from 1 to 52" in refusal(school.request(school.owner, weeks=weeks))
    assert not Course.objects.exists()


def test_weeks_in_words(school):
    assert "“two”" in refusal(school.request(school.owner, weeks="two"))


def test_changed_terms_go_back_and_only_those_seen_are_accepted(school):
    course = school.ask()
    school.tap(school.gm, "change-terms", course, weeks=3, fee=5)
    seen = fresh(course).version
    school.tap(school.gm, "change-terms", course, weeks=2, fee=25, word="He is busy")
    page = school.page(school.owner)
    assert all(
        words in page
        for words in ("Training 1", "New terms", "He is busy", "Costs at most 50 coin")
    )
    assert "got there first" in refusal(school.tap(school.owner, "accept", course, version=seen))
    school.tap(school.owner, "accept", course)
    school.week(course, GOOD)
    assert school.standing() == ("ROOKIE+N", 75)


def test_withdrawing_and_declining_leave_no_trace_in_the_log(school):
    logged, first = school.entries(), school.ask()
    assert "has a request waiting" in refusal(school.request(school.owner))
    school.tap(school.owner, "withdraw", first)
    refusal(school.tap(school.gm, "approve", first))
    second = school.ask()
    school.tap(school.gm, "decline", second, word="Not in winter")
    assert (state(first), state(second)) == ("withdrawn", "declined")
    assert "Not in winter" in school.page(school.owner)
    assert "Not in winter" not in school.page(school.other)
    assert school.entries() == logged


def test_your_ending_stays_in_view_while_others_train(school):
    course = school.start()
    school.start(student=school.character("Moss", seat=school.other))
    school.week(course, NO_LESSON)
    page = school.page(school.owner)
    assert page.index("the teacher failed") < page.index("Moss · Climb")
    assert "Earlier courses" not in page


def test_two_approvals_and_two_taps_count_once(school):
    course = school.ask()
    twice = [school.tap(school.gm, "approve", course, version=course.version) for _ in "12"]
    seen = fresh(course).version
    twice += [school.week(course, GOOD, seat, version=seen) for seat in (school.owner, school.gm)]
    assert [each.status_code for each in twice] == [302, 422, 302, 422]
    assert (len(school.entries("course")), school.standing()) == (1, ("ROOKIE+N", 90))


def test_eligibility_is_checked_again_at_approval_and_each_week(school):
    course = school.ask()
    school.correct("EXPERT")
    assert "two ratings ahead" in refusal(school.tap(school.gm, "approve", course))
    assert "Approve" not in school.page(school.gm)
    school.correct("ROOKIE")
    school.tap(school.gm, "approve", course)
    assert "on another course" in refusal(school.request(school.gm))
    school.act(editing.set_status, school.wren, "dead")
    assert "Wren is dead" in refusal(school.week(course, GOOD))
    assert "Roll week" not in school.page(school.owner)


def test_a_quest_comes_first(school):
    course = school.start(quest="Fetch the bell")
    assert "Fetch the bell" in refusal(school.week(course, GOOD))
    school.tap(school.gm, "finish-quest", course)
    school.week(course, GOOD)
    assert school.standing() == ("ROOKIE+N", 90)


def test_only_the_gm_waives_a_fee(school):
    course = school.start()
    school.set_coin(9)
    assert "costs 10 coin, and Wren has 9" in refusal(school.week(course, GOOD))
    assert school.tap(school.owner, "waive-fee", course).status_code == 403
    school.tap(school.gm, "waive-fee", course)
    assert "The GM has waived the next week’s fee." in school.page(school.owner)
    school.week(course, GOOD)
    assert not fresh(course).waived
    assert school.standing() == ("ROOKIE+N", 9)
    assert "fee waived" in school.rows(school.owner)[0]
    school.undo(school.entries("week")[-1])
    school.week(course, GOOD)
    assert school.standing() == ("ROOKIE+N", 9)


def test_the_remaining_weeks_wait_for_every_die_and_stop_at_an_ending(school):
    course = school.start()
    school.wait(4)
    before = everything()
    assert "Week 2: Ash teaches" in text(school.week(course, GOOD, remaining="yes"))
    assert everything() == before
    school.week(course, f"{GOOD} {NO_LESSON}", remaining="yes")
    assert (state(course), school.standing()) == ("teacher_failed", ("ROOKIE+N", 80))


def test_the_remaining_weeks_stop_when_the_coin_runs_out(school):
    course = school.start(fee=40)
    school.wait(4)
    school.week(course, f"{GOOD} {GOOD}", remaining="yes")
    assert (state(course), school.standing()) == ("open", ("ROOKIE+NO", 20))
    assert "costs 40 coin, and Wren has 20" in school.page(school.owner)


def test_downtime_passes_once_and_says_who_had_no_week(school):
    moss = school.character("Moss")
    both = [school.start(student=moss, quest="Fetch the bell"), school.start()]
    sent = {"course": [f"{c.pk}:{c.version}" for c in both], "real": "on", "faces": GOOD}
    school.post(school.gm, "pass-week", **sent)
    assert "Moss has a quest to do first" in school.page(school.gm)
    school.post(school.gm, "pass-week", **sent)
    assert [fresh(course).weeks_done for course in both] == [0, 1]
    assert "no week passed" in refusal(school.post(school.gm, "pass-week"))


def test_a_failed_teacher_is_closed_until_reopened(school):
    course = school.start()
    school.week(course, NO_LESSON)
    assert "Only the GM can reopen" in school.page(school.owner)
    assert "Only the GM can reopen" in refusal(school.request(school.owner))
    school.tap(school.gm, "reopen-teacher", course)
    assert state(school.ask()) == "asked"


def test_a_bar_holds_with_every_teacher_until_lifted(school):
    course, birch = school.start(), school.mentor("Birch", shown=True)
    school.week(course, BAD)
    assert (state(course), school.standing()) == ("unable", ("UNABLE+ROOKI", 90))
    assert "lift the bar" in refusal(school.request(school.owner, mentor=birch))
    school.post(school.gm, "lift-bar", school.wren, school.climb)
    assert state(school.ask(mentor=birch)) == "asked"


@pytest.mark.parametrize("faces", [BAD, NO_LESSON, BEST])
def test_undoing_a_week_returns_its_fee_and_all_that_it_caused(school, faces):
    course = school.start(weeks=1)
    school.week(course, faces)
    [week] = school.entries("week")
    assert school.post(school.owner, "undo", week).status_code == 403
    school.post(school.gm, "undo", week)
    assert (state(course), school.standing()) == ("open", ("ROOKIE", 100))
    assert not fresh(course).closed
    school.week(course, GOOD)
    assert (state(course), school.standing()) == ("weeks_done", ("ROOKIE+N", 90))


def test_weeks_are_undone_newest_first_and_a_stopped_course_stays_stopped(school):
    course = school.start()
    school.week(course, GOOD)
    school.week(course, GOOD)
    school.tap(school.owner, "stop-course", course)
    first, second = school.entries("week")
    assert "Undo the later one first" in refusal(school.post(school.gm, "undo", first))
    school.post(school.gm, "undo", second)
    assert (state(course), school.standing()) == ("stopped", ("ROOKIE+N", 90))
    school.start()
    assert "on another course now" in refusal(school.post(school.gm, "undo", first))


def test_a_roll_that_closes_the_gap_ends_the_course(school):
    school.correct("VERSED+EXPER")
    course = school.start()
    school.roll("Climb", 5, 10, by=school.owner)
    assert state(course) == "outgrown"
    assert "the teacher has no more to teach" in school.page(school.owner)


def test_a_merge_that_closes_the_gap_ends_the_course(school):
    school.act(editing.correct, school.wren, {"Scale": 24})
    course = school.start()
    school.act(skill_list.merge_skills, school.climb, school.campaign.skills.get(name="Scale"))
    assert state(course) == "outgrown"


def test_a_classmate_is_shown_as_they_stand(school):
    def letters():
        [card] = school.get(school.other, "training").context["others"]
        return card.lately

    school.week(school.start(), BEST)
    assert "new" in str(letters())
    school.correct("NOVICE+V")
    assert letters() == [[("V", "on"), *((letter, "") for letter in "ERSED")]]


def test_queries_do_not_grow_with_the_history(school):
    def counts():
        for _ in range(4):
            school.mentor("Birch", shown=True)
            school.week(school.start(weeks=1), "3 3 5", school.gm)
            school.correct("ROOKIE")
        return [queries(school, seat, "training") for seat in (school.owner, school.gm)]

    assert counts() == counts()


def test_pips_has_none_of_it(pips):
    for route, *args in [["training"], ["new-mentor"], ["ask-tutor", pips.wren, pips.wren, 1]]:
        assert pips.get(pips.gm, route, *args).status_code == 404
    for route, *args in [["pass-week"], ["offer-to-teach", pips.wren]]:
        assert pips.post(pips.gm, route, *args).status_code == 404
    for route, *args in [["party"], ["sheet", pips.wren], ["edit-character", pips.wren]]:
        page = text(pips.get(pips.gm, route, *args)).lower()
        assert not any(word in page for word in ("training", "mentor", "guild", "teach"))


@pytest.mark.parametrize("route", ["change-terms", "decline"])
def test_an_answer_to_terms_that_have_changed_is_refused(school, route):
    course = school.ask()
    stale = form_data(school.get(school.gm, route, course))
    school.tap(school.gm, "change-terms", course, weeks=2, fee=50)
    refused = school.post(school.gm, route, course, **stale)
    assert "just offered 2 weeks at 50 coin" in refusal(refused)
    assert (state(course), fresh(course).fee) == ("offered", 50)
    assert school.post(school.gm, route, course, **form_data(refused)).status_code == 302
