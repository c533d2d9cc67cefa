"""Asking for a course and agreeing its terms. The log hears of it only once it begins."""

from campaign.turns import Turn
from rules.refusal import Refusal
from rules.words import fold
from sheets.actions.ledger import Ledger
from sheets.actions.skills import on_sheet
from sheets.actions.teachers import School, log, save
from sheets.models import Character, Course, Ending, Kind, MentorSkill, Skill, Stage

PENDING = (Stage.ASKED, Stage.OFFERED)


def in_guild(student: Character, taught: MentorSkill) -> bool:
    guild = fold(student.guild)
    return taught.shared and bool(guild) and guild == fold(taught.mentor.guild)


def with_mentor(student: Character, taught: MentorSkill) -> Course:
    """An unsaved course on a mentor's usual terms (T8, T9)."""
    mentor = taught.mentor
    course = Course(campaign_id=student.campaign_id, student=student, skill=taught.skill)
    course.mentor, course.quest = mentor, mentor.quest
    course.fee = mentor.members_fee if in_guild(student, taught) else mentor.fee
    return course


def with_tutor(student: Character, tutor: Character, skill: Skill) -> Course:
    return Course(campaign_id=student.campaign_id, student=student, skill=skill, tutor=tutor)


def expect(course: Course, *stages: Stage) -> None:
    if course.stage not in stages:
        now = course.get_stage_display()
        raise Refusal(f"That course now stands at “{now}”. Look at it again on the Training page.")


def expect_version(course: Course, version: str) -> None:
    if version != str(course.version):
        raise Refusal("Somebody got there first, and that counts. Look at the course again.")


def ask(turn: Turn, course: Course, weeks: int) -> Course:
    School.of(turn.campaign).check(course)
    if course.student.courses.filter(stage__in=PENDING).exists():
        raise Refusal(f"{course.student} has a request waiting. Settle or withdraw it first.", "T1")
    save(course, weeks=weeks)
    return course


def approve(turn: Turn, course: Course) -> None:
    expect(course, Stage.ASKED)
    _begin(turn, course)


def start(turn: Turn, course: Course, *, weeks: int, fee: int, quest: str) -> Course:
    """The GM begins a course that nobody asked for."""
    course.weeks, course.fee, course.quest = weeks, fee, quest
    _begin(turn, course)
    return course


def offer(turn: Turn, course: Course, *, weeks: int, fee: int, quest: str, word: str = "") -> None:
    expect(course, *PENDING)
    save(course, stage=Stage.OFFERED, weeks=weeks, fee=fee, quest=quest, word=word)


def accept(turn: Turn, course: Course) -> None:
    expect(course, Stage.OFFERED)
    _begin(turn, course)


def _begin(turn: Turn, course: Course) -> None:
    School.of(turn.campaign).check(course)
    save(course, stage=Stage.OPEN)
    log(turn, course, "began")


def decline(turn: Turn, course: Course, word: str = "") -> None:
    expect(course, *PENDING)
    save(course, stage=Stage.ENDED, ending=Ending.DECLINED, word=word)


def withdraw(turn: Turn, course: Course) -> None:
    expect(course, *PENDING)
    save(course, stage=Stage.ENDED, ending=Ending.WITHDRAWN)


def stop(turn: Turn, course: Course) -> None:
    expect(course, Stage.OPEN)
    save(course, stage=Stage.ENDED, ending=Ending.STOPPED)
    log(turn, course, "ended")


def finish_quest(turn: Turn, course: Course) -> None:
    expect(course, Stage.OPEN)
    if course.owes_quest:
        save(course, quest_done=True)
        log(turn, course, "quest")


def reopen_teacher(turn: Turn, course: Course) -> None:
    if course.closed:
        save(course, closed=False)
        log(turn, course, "reopened")


def lift_bar(turn: Turn, character: Character, skill: Skill) -> None:
    ledger = Ledger(turn)
    ledger.set_bar(on_sheet(turn, character, skill), False)
    if ledger.effects:
        ledger.log(Kind.COURSE, character, skill, {"event": "unbarred"})
