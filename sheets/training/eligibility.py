"""Who can teach whom, as things stand."""

from dataclasses import dataclass
from typing import Self

from django.db.models import Q

from campaign.models import Campaign
from rules.refusal import Refusal
from rules.system import System
from rules.training import Teacher, Training
from sheets.models import Character, Course, MentorSkill, SheetSkill, Stage

TEACHER = "teacher"  # the folded name of the skill that a character teaches with (T2)


@dataclass
class Eligibility:
    """All that decides who may study with whom, read in a few queries however many ask."""

    rules: System
    training: Training
    sheets: dict[tuple[int, int], SheetSkill]
    mentors: dict[tuple[int, int], int]
    teaching: dict[int, int]
    courses: list[Course]  # those that are open, or have closed a teacher

    @classmethod
    def of(cls, campaign: Campaign) -> Self:
        training = campaign.rules.require_training()
        rows = SheetSkill.objects.filter(character__campaign=campaign).select_related("skill")
        taught = MentorSkill.objects.filter(mentor__campaign=campaign)
        return cls(
            campaign.rules,
            training,
            {(each.character_id, each.skill_id): each for each in rows},
            {(each.mentor_id, each.skill_id): each.value for each in taught},
            {each.character_id: each.value for each in rows if each.skill.folded == TEACHER},
            list(campaign.courses.filter(Q(stage=Stage.OPEN) | Q(closed=True))),
        )

    def value(self, character: int, skill: int) -> int:
        sheet_skill = self.sheets.get((character, skill))
        return sheet_skill.value if sheet_skill else self.rules.untrained

    def student(self, course: Course) -> int:
        return self.value(course.student_id, course.skill_id)

    def teacher(self, course: Course) -> Teacher:
        if mentor := course.mentor:
            return Teacher(self.mentors.get((mentor.pk, course.skill_id), 0), mentor.teaching)
        tutor = course.teacher.pk
        return Teacher(self.value(tutor, course.skill_id), self.teaching.get(tutor))

    def is_outgrown(self, course: Course) -> bool:
        return self.training.is_outgrown(self.student(course), self.teacher(course))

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
        if (sheet_skill := self.sheets.get((student.pk, skill.pk))) and sheet_skill.barred:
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
