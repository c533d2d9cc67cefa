"""What a sample party does between its evenings."""

from typing import TYPE_CHECKING

from rules.clock import WEEK, Unit
from sheets.clock.actions import moves, timers
from sheets.models import Character, Course, Stage
from sheets.training.access import mentor_skills
from sheets.training.actions import courses, mentors, seeking, weeks
from sheets.training.eligibility import Eligibility
from sheets.training.terms import USUAL_WEEKS, with_mentor

if TYPE_CHECKING:
    from sheets.demo.playing import Table

TRAVEL = 2  # days


def spend(table: "Table", evening: int, *, is_last: bool) -> None:
    """Somebody takes a course after every third evening."""
    if evening == 1:
        moves.set_rates(table.by(), healing=1, upkeep=5)
        parse = table.current.campaign.rules.parse
        for mentor in table.story.mentors:
            skills = {name: parse(word) for name, word in mentor["skills"].items()}
            mentors.write_down(table.by(), None, **mentor | {"skills": skills})
    if is_last:
        _leave_things_waiting(table)
    elif evening % 3 == 0 and (course := _ask(table, table.everyone())):
        courses.approve(table.by(), course)
        while course.stage == Stage.OPEN:
            moves.pass_time(table.by(), WEEK, Unit.DAYS)
            course.student.refresh_from_db()
            if not course.can_pay:
                courses.waive_fee(table.by(), course)
            weeks.roll_week(table.by(), course)
    else:
        moves.pass_time(table.by(), TRAVEL, Unit.DAYS)


def _leave_things_waiting(table: "Table") -> None:
    """The first player has a week to roll, and the GM a request and a seeking to answer."""
    first, *others = table.everyone()
    if course := _ask(table, [first]):
        courses.approve(table.by(), course)
    moves.pass_time(table.by(), WEEK, Unit.DAYS)
    if _ask(table, table.everyone()[1:]):
        seeking.seek(table.by(others[-1]), others[-1], "Tracking")
    timers.start(table.by(first), first, "Lit torch", 6, Unit.TURNS)
    timers.start(table.by(), None, "Wandering check", 2, Unit.TURNS, secret=True, repeats=True)


def _ask(table: "Table", students: list[Character]) -> Course | None:
    campaign = table.current.campaign
    if not table.story.mentors:
        return None
    school = Eligibility.of(campaign)
    possible = [
        course
        for student in students
        for taught in mentor_skills(table.seats[student.pk], student).order_by("pk")
        if not school.obstacle(course := with_mentor(student, taught))
    ]
    begun = [course for course in possible if school.student(course) > campaign.rules.untrained]
    if not possible:
        return None
    course = table.random.choice(begun or possible)
    return courses.ask(table.by(course.student), course, weeks=USUAL_WEEKS)
