"""The weeks of a course (T2 to T8)."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from campaign import limits
from campaign.access import require_gm
from campaign.writing.writes import Write, action
from rules.dice import DiceNeeded
from rules.refusal import Refusal
from rules.words import coins, figure
from sheets.access import require_owner_of
from sheets.log.facts import thrown
from sheets.log.ledger import Ledger, sheet_skill_of
from sheets.models import Counter, Course, Ending, Entry, Stage
from sheets.training.eligibility import Eligibility
from sheets.training.events import WeekStudied
from sheets.training.terms import expect, save_course


@action
def roll_week(write: Write, course: Course) -> Entry:
    require_owner_of(write.seat, course.student)
    expect(course, Stage.OPEN)
    eligibility, student = Eligibility.of(write.campaign), course.student
    fee, waived = course.next_fee, course.waived
    eligibility.check(course)
    if course.owes_quest:
        raise Refusal(
            _("{student} has a quest to do first: “{quest}”. The GM marks it as done.").format(
                student=student, quest=course.quest
            ),
            "T8",
        )
    if not (write.seat.is_gm or course.weeks_due(write.campaign.day)):
        early = _("Week {number} is due on day {day}. Until then, only the GM can roll it.")
        raise Refusal(early.format(number=course.weeks_done + 1, day=figure(course.next_due)), "W3")
    if student.coin < fee:
        raise Refusal(
            _(
                "The week costs {coins}, and {student} has {coin}. Find the rest, or "
                "have the GM waive the fee."
            ).format(coins=coins(fee), student=student, coin=figure(student.coin)),
            "T8",
        )
    rules, number = eligibility.rules, course.weeks_done + 1
    row = sheet_skill_of(write, student, course.skill)
    purposes = (
        _("Week {number}: {teacher} teaches {student}").format(
            number=number, teacher=course.teacher, student=student
        ),
        _("Week {number}: {student} studies").format(number=number, student=student),
    )
    left = course.weeks - course.weeks_done
    week = eligibility.training.week(
        row.value, eligibility.teacher(course), left, write.dice, purposes
    )

    ledger = Ledger(write)
    ledger.add(student, Counter.COIN, -fee)
    if tutor := course.tutor:
        ledger.set_counter(tutor, Counter.COIN, min(tutor.coin + fee, limits.AMOUNT))
    ledger.set_skill(row, week.value)
    if week.bars:
        ledger.set_bar(row, True)
    save_course(
        course,
        weeks_done=number,
        waived=False,
        stage=Stage.ENDED if week.ending else Stage.OPEN,
        ending=week.ending,
        unseen=False,  # the week is the newer news
        closed=week.closes,
    )
    studied = WeekStudied(
        teacher=course.teacher.name,
        week=number,
        throws=thrown(rules, week.throws, week.needs),
        needs=week.needs,
        real=write.dice.real,
        fee=fee,
        waived=waived,
        ending=Ending(week.ending) if week.ending else "",
        value=week.value,
    )
    return ledger.log(studied, student, course.skill, course=course)


def _try_week(write: Write, course: Course) -> str:
    """Roll a week, or say why not."""
    try:
        roll_week(write, course)
    except DiceNeeded:
        raise
    except Refusal as refusal:
        return str(refusal)
    return ""


@action
def roll_remaining(write: Write, course: Course) -> str:
    """A player's weeks that are due, or all for the GM. If something stops that, returns what."""
    require_owner_of(write.seat, course.student)
    roll_week(write, course)
    today = write.campaign.day
    while course.stage == Stage.OPEN and (write.seat.is_gm or course.weeks_due(today)):
        if stopped := _try_week(write, course):
            return stopped
    return ""


@action
def pass_week(write: Write, courses: Iterable[int]) -> list[str]:
    """One week of each of these courses, due or not. Returns who had none, and why."""
    require_gm(write.seat)
    skipped = _("{student} was skipped. {reason}")
    return [
        skipped.format(student=course.student, reason=reason)
        for pk in courses
        # Each is fetched as its week comes, since one student's week can end another's course.
        for course in write.campaign.courses.filter(pk=pk)
        if (reason := _try_week(write, course))
    ]
