"""What others ask of training: who was taught, what is barred, and what waits for the GM."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from django.db.models import Q, QuerySet

from campaign.models import Campaign, Seat
from rules.names import pick
from sheets.models import (
    Character,
    Course,
    Mentor,
    Seeking,
    SheetSkill,
    Skill,
    Stage,
    Status,
)
from sheets.skills.queries import sheet_rows
from sheets.training.access import RUNNING, open_seekings, visible_courses
from sheets.training.eligibility import Eligibility


def taught(character: Character) -> list[tuple[str, str, int]]:
    """Who has taught a character what, and for how many weeks."""
    weeks: Counter[tuple[str, str]] = Counter()
    courses = character.courses.filter(weeks_done__gt=0).order_by("pk")
    for mentor, tutor, skill, done in courses.values_list(
        "mentor__name", "tutor__name", "skill__name", "weeks_done"
    ):
        weeks[mentor or tutor, skill] += done
    return [(teacher, skill, done) for (teacher, skill), done in weeks.items()]


def value_in(student: Character, skill: str) -> int:
    rows = sheet_rows(student)
    name = pick(skill, [row.name for row in rows])
    return next((row.value for row in rows if row.name == name), student.campaign.rules.untrained)


def with_names(courses: QuerySet[Course]) -> QuerySet[Course]:
    return courses.select_related("student", "skill", "mentor", "tutor").defer("mentor__notes")


class ForTheGM(NamedTuple):
    seekings: list[Seeking]
    courses: list[Course]  # asked for, owing a quest, or with a week that no player can roll
    days: int  # until the next week falls due, if every running course waits for that


def for_the_gm(gm: Seat) -> ForTheGM:
    if not gm.campaign.rules.training:
        return ForTheGM([], [], 0)
    asked = Q(stage=Stage.ASKED, student__status=Status.ACTIVE)
    courses = list(with_names(visible_courses(gm).filter(asked | RUNNING)).order_by("pk"))
    today = gm.campaign.day
    running = [c for c in courses if c.stage == Stage.OPEN and not c.owes_quest]
    due = [c for c in running if c.weeks_due(today)]
    return ForTheGM(
        [each for each in open_seekings(gm) if not each.is_answered],
        [c for c in courses if c not in running]
        + [c for c in due if not (c.student.seat_id and c.can_pay)],
        0 if due else min((c.next_due - today for c in running), default=0),
    )


def bars(campaign: Campaign) -> QuerySet[SheetSkill]:
    playing = SheetSkill.objects.filter(
        character__campaign=campaign, character__status=Status.ACTIVE
    )
    return (
        playing.filter(barred=True, character__undone=False)
        .select_related("character", "skill")
        .order_by("pk")
    )


def would_end(who: Mentor | Character, values: Mapping[Skill, int | None]) -> list[Course]:
    """The open courses that would end (T6) if a teacher or a student stood at these values.

    None is a skill taken off.
    """
    theirs = Q(mentor=who) if isinstance(who, Mentor) else Q(student=who) | Q(tutor=who)
    under_way = Course.objects.filter(theirs, stage=Stage.OPEN, skill__in=values)
    if not (courses := list(with_names(under_way).order_by("pk"))):
        return []
    eligibility = Eligibility.of(who.campaign, courses)
    ratings = eligibility.mentors if isinstance(who, Mentor) else eligibility.sheets
    for skill, value in values.items():
        without = 0 if isinstance(who, Mentor) else eligibility.rules.starts_at(skill.base)
        ratings[who.pk, skill.pk] = without if value is None else value
    return list(filter(eligibility.is_outgrown, courses))
