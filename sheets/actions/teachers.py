"""Who can teach whom, as things stand."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from django.db.models import Q

from campaign.models import Campaign
from campaign.turns import Turn
from rules.letters import Letters
from rules.refusal import Refusal
from rules.training import LEAST_GAP, Teacher
from sheets.actions.record import record
from sheets.models import Character, Course, Ending, Entry, Kind, MentorSkill, SheetSkill, Stage

TEACHER = "teacher"  # the folded name of the skill that a character teaches with (T2)


@dataclass
class School:
    """All that decides who may study with whom, read in a few queries however many ask."""

    rules: Letters
    sheets: dict[tuple[int, int], SheetSkill]
    mentors: dict[tuple[int, int], int]
    teaching: dict[int, int]
    courses: list[Course]  # those that are open, or have closed a teacher

    @classmethod
    def of(cls, campaign: Campaign) -> Self:
        if not isinstance(campaign.rules, Letters):
            raise Refusal("Pips has no training with mentors.")
        held = SheetSkill.objects.filter(character__campaign=campaign).select_related("skill")
        taught = MentorSkill.objects.filter(mentor__campaign=campaign)
        return cls(
            campaign.rules,
            {(each.character_id, each.skill_id): each for each in held},
            {(each.mentor_id, each.skill_id): each.value for each in taught},
            {each.character_id: each.value for each in held if each.skill.folded == TEACHER},
            list(campaign.courses.filter(Q(stage=Stage.OPEN) | Q(closed=True))),
        )

    def value(self, character: int, skill: int) -> int:
        held = self.sheets.get((character, skill))
        return held.value if held else self.rules.untrained

    def student(self, course: Course) -> int:
        return self.value(course.student_id, course.skill_id)

    def teacher(self, course: Course) -> Teacher:
        if mentor := course.mentor:
            return Teacher(self.mentors.get((mentor.pk, course.skill_id), 0), mentor.teaching)
        tutor = course.teacher.pk
        return Teacher(self.value(tutor, course.skill_id), self.teaching.get(tutor))

    def is_outgrown(self, course: Course) -> bool:
        return self.teacher(course).gap(self.student(course)) < LEAST_GAP

    def obstacle(self, course: Course) -> Refusal | None:
        """Why this course cannot begin, or go on."""
        student, teacher, skill = course.student, course.teacher, course.skill
        if not student.in_play:
            return Refusal(f"{student} is {student.status}. Bring them back first.")
        if teacher == student:
            return Refusal("Nobody can teach themselves. Find a teacher.", "T1")
        if teacher.retired if not isinstance(teacher, Character) else not is_willing(teacher):
            return Refusal(f"{teacher} is not taking students. Find another teacher.", "T1")
        if self.is_outgrown(course):
            theirs, own = map(self.rules.grade, (self.teacher(course).value, self.student(course)))
            return Refusal(
                f"{teacher} is {theirs} and {student} is {own}. "
                "A teacher must be at least two ratings ahead.",
                "T1",
            )
        if (held := self.sheets.get((student.pk, skill.pk))) and held.barred:
            return Refusal(
                f"Training ruined {student}’s {skill}. They must get it back to "
                f"{self.rules.grade(self.rules.untrained)} in play, or the GM must lift the bar.",
                "T7",
            )
        others = [c for c in self.courses if c.student_id == student.pk and c.pk != course.pk]
        if any(other.closed and pairing(other) == pairing(course) for other in others):
            return Refusal(
                f"{teacher} failed to teach {student} {skill} before. Only the GM can reopen that.",
                "T3",
            )
        if any(other.stage == Stage.OPEN for other in others):
            return Refusal(f"{student} is on another course. Finish or stop that one first.", "T1")
        return None

    def check(self, course: Course) -> None:
        if obstacle := self.obstacle(course):
            raise obstacle


def is_willing(character: Character) -> bool:
    return character.teaches and character.in_play


def pairing(course: Course) -> tuple[int | None, ...]:
    return course.mentor_id, course.tutor_id, course.skill_id


def save(course: Course, **changes: Any) -> None:
    for field, value in changes.items():
        setattr(course, field, value)
    course.version += 1
    course.save()


def log(turn: Turn, course: Course, event: str) -> Entry:
    facts = {"event": event, "teacher": course.teacher.name, "weeks": course.weeks}
    facts |= {"ending": course.ending} if event == "ended" else {}
    return record(turn, Kind.COURSE, course.student, course.skill, facts, course=course)


def end_outgrown(turn: Turn, skills: Iterable[int]) -> None:
    """End the open courses in these skills whose gap has closed (T6)."""
    if courses := turn.campaign.courses.filter(stage=Stage.OPEN, skill__in=skills).order_by("pk"):
        for course in filter(School.of(turn.campaign).is_outgrown, courses):
            save(course, stage=Stage.ENDED, ending=Ending.OUTGROWN)
            log(turn, course, "ended")
