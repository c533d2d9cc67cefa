"""The weeks of a course (T2 to T8), and taking one back (B7)."""

from collections.abc import Iterable

from campaign import limits
from campaign.turns import Turn
from rules import training
from rules.dice import DiceNeeded
from rules.refusal import Refusal
from sheets.actions.courses import expect
from sheets.actions.ledger import Ledger
from sheets.actions.rolls import throw_fact
from sheets.actions.skills import on_sheet
from sheets.actions.teachers import School, save
from sheets.models import Counter, Course, Ending, Entry, Kind, Stage


def roll_week(turn: Turn, course: Course, *, waive: bool = False) -> Entry:
    expect(course, Stage.OPEN)
    school, student, fee = School.of(turn.campaign), course.student, 0 if waive else course.fee
    school.check(course)
    if course.owes_quest:
        raise Refusal(
            f"{student} has a quest to do first: “{course.quest}”. The GM marks it as done.", "T8"
        )
    if student.coin < fee:
        raise Refusal(
            f"The week costs {fee:,} coin, and {student} has {student.coin:,}. "
            "Find the rest, or have the GM waive the fee.",
            "T8",
        )
    rules, held, number = school.rules, on_sheet(turn, student, course.skill), course.weeks_done + 1
    purposes = (
        f"Week {number}: {course.teacher} teaches {student}",
        f"Week {number}: {student} studies",
    )
    left = course.weeks - course.weeks_done
    week = training.week(rules, held.value, school.teacher(course), left, turn.dice, purposes)

    ledger = Ledger(turn)
    ledger.add(student, Counter.COIN, -fee)
    if tutor := course.tutor:
        ledger.set_counter(tutor, Counter.COIN, min(tutor.coin + fee, limits.AMOUNT))
    ledger.set_skill(held, week.value)
    if week.ending == Ending.UNABLE:
        ledger.set_bar(held, True)
    save(
        course,
        weeks_done=number,
        stage=Stage.ENDED if week.ending else Stage.OPEN,
        ending=week.ending,
        closed=week.ending == Ending.TEACHER_FAILED and rules.house.teacher_failure_closes,
    )
    facts = {
        "teacher": course.teacher.name,
        "week": number,
        "throws": [throw_fact(turn, throw) for throw in week.throws],
        "real": turn.dice.real,
        "fee": fee,
        "waived": waive and course.fee > 0,
        "ending": week.ending,
    }
    return ledger.log(Kind.WEEK, student, course.skill, facts, course=course)


def _try_week(turn: Turn, course: Course, *, waive: bool = False) -> str:
    """Roll a week, or say why not. `roll_week` refuses before it changes anything."""
    try:
        roll_week(turn, course, waive=waive)
    except DiceNeeded:
        raise
    except Refusal as refusal:
        return str(refusal)
    return ""


def roll_remaining(turn: Turn, course: Course, *, waive: bool = False) -> str:
    """Roll weeks until the course ends. If something stops it sooner, returns what."""
    roll_week(turn, course, waive=waive)
    while course.stage == Stage.OPEN:
        if stopped := _try_week(turn, course, waive=waive):
            return stopped
    return ""


def pass_week(turn: Turn, courses: Iterable[int]) -> list[str]:
    """A week of downtime for these courses. Returns why some of them had none."""
    # Each is fetched as its week comes, since one student's week can end another's course.
    still_open = turn.campaign.courses.filter(stage=Stage.OPEN)
    reasons = [_try_week(turn, course) for pk in courses for course in still_open.filter(pk=pk)]
    return list(filter(None, reasons))


def check_newest(entry: Entry, course: Course) -> None:
    if course.entries.filter(kind=Kind.WEEK, undo=None, number__gt=entry.number).exists():
        raise Refusal("Weeks are undone from the newest back. Undo the later one first.", "B7")
    if course.student.courses.filter(stage=Stage.OPEN).exclude(pk=course.pk).exists():
        raise Refusal(f"{course.student} is on another course now. Stop that one first.", "B7")


def forget_week(turn: Turn, course: Course) -> None:
    """Call once the week's letters are taken back."""
    course.weeks_done, course.closed = course.weeks_done - 1, False
    if course.ending != Ending.STOPPED:
        outgrown = School.of(turn.campaign).is_outgrown(course)
        course.stage, course.ending = (
            (Stage.ENDED, Ending.OUTGROWN) if outgrown else (Stage.OPEN, "")
        )
    save(course)
