"""Asking for a course and agreeing its terms. The log hears of it only once it begins."""

from django.utils.translation import gettext as _

from campaign.access import require_gm
from campaign.writing.writes import Write, action
from rules.refusal import Refusal
from sheets.access import require_owner_of
from sheets.log.ledger import Ledger, sheet_skill_of
from sheets.models import Character, Course, Ending, Skill, Stage
from sheets.skills.names import find_skill
from sheets.training.eligibility import Eligibility
from sheets.training.events import CourseChanged
from sheets.training.progress import between, is_news, log_course
from sheets.training.terms import PENDING, expect, save_course


@action
def ask(write: Write, course: Course, weeks: int) -> Course:
    require_owner_of(write.seat, course.student)
    write.touch_only(*between(course.student))
    Eligibility.of(write.campaign).check(course)
    if course.student.courses.filter(stage__in=PENDING).exists():
        raise Refusal(
            _("{student} has a request waiting. Settle or withdraw it first.").format(
                student=course.student
            ),
            "T1",
        )
    course.student.courses.filter(unseen=True).update(unseen=False)
    _stop_seeking(course)
    save_course(course, weeks=weeks)
    return course


@action
def approve(write: Write, course: Course) -> None:
    require_gm(write.seat)
    expect(course, Stage.ASKED)
    _begin(write, course)


@action
def start(write: Write, course: Course, *, weeks: int, fee: int, quest: str) -> Course:
    """The GM begins a course that nobody asked for."""
    require_gm(write.seat)
    course.weeks, course.fee, course.quest = weeks, fee, quest
    _begin(write, course)
    return course


@action
def offer(
    write: Write, course: Course, *, weeks: int, fee: int, quest: str, word: str = ""
) -> None:
    require_gm(write.seat)
    write.touch_only(*between(course.student))
    expect(course, *PENDING)
    save_course(course, stage=Stage.OFFERED, weeks=weeks, fee=fee, quest=quest, word=word)


@action
def accept(write: Write, course: Course) -> None:
    require_owner_of(write.seat, course.student)
    expect(course, Stage.OFFERED)
    _begin(write, course)


def _stop_seeking(course: Course) -> None:
    for seeking in course.student.seekings.filter(closed=False):
        if find_skill(course.campaign, seeking.skill) == course.skill:
            seeking.closed = True
            seeking.save()


def _begin(write: Write, course: Course) -> None:
    Eligibility.of(write.campaign).check(course)
    _stop_seeking(course)
    save_course(course, stage=Stage.OPEN, began=write.campaign.day, unseen=is_news(write, course))
    log_course(write, course, "began")


@action
def decline(write: Write, course: Course, word: str = "") -> None:
    require_gm(write.seat)
    write.touch_only(*between(course.student))
    expect(course, *PENDING)
    save_course(
        course, stage=Stage.ENDED, ending=Ending.DECLINED, word=word, unseen=is_news(write, course)
    )


@action
def mark_seen(write: Write, course: Course) -> None:
    """This keeps the version, so that a tap on the course from another device still counts."""
    require_owner_of(write.seat, course.student)
    write.touch_only(*between(course.student))
    course.unseen = False
    course.save(update_fields=["unseen"])


@action
def withdraw(write: Write, course: Course) -> None:
    require_owner_of(write.seat, course.student)
    write.touch_only(*between(course.student))
    expect(course, *PENDING)
    save_course(course, stage=Stage.ENDED, ending=Ending.WITHDRAWN)


@action
def stop(write: Write, course: Course) -> None:
    require_owner_of(write.seat, course.student)
    expect(course, Stage.OPEN)
    save_course(course, stage=Stage.ENDED, ending=Ending.STOPPED, unseen=is_news(write, course))
    log_course(write, course, "ended")


@action
def finish_quest(write: Write, course: Course) -> None:
    require_gm(write.seat)
    expect(course, Stage.OPEN)
    if course.owes_quest:
        save_course(
            course, quest_done=True, began=write.campaign.day, unseen=is_news(write, course)
        )
        log_course(write, course, "quest")


@action
def waive_fee(write: Write, course: Course) -> None:
    """Of its next week, whoever rolls that."""
    require_gm(write.seat)
    expect(course, Stage.OPEN)
    save_course(course, waived=course.fee > 0)


@action
def reopen_teacher(write: Write, course: Course) -> None:
    require_gm(write.seat)
    if course.closed:
        save_course(course, closed=False)
        log_course(write, course, "reopened")


@action
def lift_bar(write: Write, character: Character, skill: Skill) -> None:
    require_gm(write.seat)
    ledger = Ledger(write)
    ledger.set_bar(sheet_skill_of(write, character, skill), False)
    if ledger.effects:
        ledger.log(CourseChanged(event="unbarred"), character, skill)
