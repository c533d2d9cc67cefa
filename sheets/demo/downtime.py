"""What a sample party does between two evenings: it trains."""

from typing import TYPE_CHECKING

from sheets.training.access import mentor_skills
from sheets.training.actions import courses, mentors, weeks
from sheets.training.eligibility import Eligibility
from sheets.training.terms import with_mentor

if TYPE_CHECKING:
    from sheets.demo.playing import Table


def spend(table: "Table", evening: int, *, is_last: bool) -> None:
    """Somebody takes a course after every third evening, and asks for one after the last."""
    campaign = table.current.campaign
    if evening == 1:
        for mentor in table.story.mentors:
            skills = {name: campaign.rules.parse(word) for name, word in mentor["skills"].items()}
            mentors.write_down(table.by(), None, **mentor | {"skills": skills})
    if evening % 3 and not is_last:
        return
    school = Eligibility.of(campaign)
    possible = [
        course
        for student in table.everyone()
        for taught in mentor_skills(table.seats[student.pk], student).order_by("pk")
        if not school.obstacle(course := with_mentor(student, taught))
        and school.student(course) > campaign.rules.untrained
    ]
    if possible:
        course = table.random.choice(possible)
        courses.ask(table.by(course.student), course, weeks=4)
        if not is_last:
            courses.approve(table.by(), course)
            weeks.roll_remaining(table.by(), course, waive=course.student.coin < 4 * course.fee)
