"""Moving a course on. One ends the moment that any change of rating closes its gap (T6)."""

from collections.abc import Iterable

from django.db.models import Q

from campaign.writing import stamps
from campaign.writing.writes import Write
from sheets.log.events import event_of
from sheets.log.record import record
from sheets.models import Character, Course, Effect, Ending, Entry, Stage
from sheets.skills.events import SkillsChanged
from sheets.training.eligibility import Eligibility
from sheets.training.events import CourseChanged, Step
from sheets.training.terms import save_course


def between(student: Character) -> list[str]:
    """The parts that a request touches: only its player and the GM know of it."""
    return [stamps.GM, stamps.private(student.seat_id)]


def is_news(write: Write, course: Course) -> bool:
    """Whether somebody other than the student's player is deciding, so that they must be told."""
    return course.student.seat_id not in (None, write.seat.pk)


def log_course(write: Write, course: Course, step: Step) -> Entry:
    event = CourseChanged(
        event=step,
        teacher=course.teacher.name,
        weeks=course.weeks,
        ending=Ending(course.ending) if step == "ended" else "",
    )
    return record(write, event, course.student, course.skill, course=course)


def end_outgrown(write: Write, skills: Iterable[int | None], *only: Q) -> None:
    """End the open courses in these skills whose gap has closed."""
    under_way = write.campaign.courses.filter(*only, stage=Stage.OPEN, skill__in=skills)
    if courses := under_way.select_related("mentor", "tutor").order_by("pk"):
        for course in filter(Eligibility.of(write.campaign, courses).is_outgrown, courses):
            write.touch(stamps.EVERYTHING)
            has_player = bool(course.student.seat_id)
            save_course(course, stage=Stage.ENDED, ending=Ending.OUTGROWN, unseen=has_player)
            log_course(write, course, "ended")


def end_outgrown_after(write: Write, entries: list[Entry]) -> None:
    """A merge or a base may have closed any gap, and a new rating only its own character's."""
    rated = []
    for entry in entries:
        event = event_of(entry)
        if isinstance(event, SkillsChanged) and event.merged:
            end_outgrown(write, [entry.skill_id])
        elif isinstance(event, SkillsChanged) and (event.bases or event.removed):
            end_outgrown(write, write.campaign.skills.values_list("pk", flat=True))
        elif any(change.rank for change in event.skill_changes):
            rated.append(entry)
    if rated:
        effects = Effect.objects.filter(entry__in=rated)
        changed = effects.values("character")
        theirs = Q(student__in=changed) | Q(tutor__in=changed)
        end_outgrown(write, effects.values_list("skill", flat=True), theirs)
