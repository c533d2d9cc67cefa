"""Who can teach whom, as things stand."""

from dataclasses import dataclass
from typing import Self

from django.db.models import Q
from django.utils.translation import gettext as _

from campaign.models import Campaign
from rules.refusal import Refusal
from rules.system import System
from rules.training import Teacher, Training
from sheets.models import Character, Course, MentorSkill, SheetSkill, Stage, Status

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
        row = self.sheets.get((character, skill))
        return row.value if row else self.rules.untrained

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
        if student.status == Status.DEAD:
            return Refusal(_("{student} is dead. Bring them back first.").format(student=student))
        if student.status == Status.RETIRED:
            return Refusal(
                _("{student} is retired. Bring them back first.").format(student=student)
            )
        if teacher == student:
            return Refusal(_("Nobody can teach themselves. Find a teacher."), "T1")
        if teacher.retired if not isinstance(teacher, Character) else not _is_willing(teacher):
            return Refusal(
                _("{teacher} is not taking students. Find another teacher.").format(
                    teacher=teacher
                ),
                "T1",
            )
        if self.is_outgrown(course):
            teacher_rating = self.rules.grade(self.teacher(course).value)
            student_rating = self.rules.grade(self.student(course))
            return Refusal(
                _(
                    "{teacher} is {teacher_rating} and {student} is {student_rating}. A teacher "
                    "must be at least two ratings ahead."
                ).format(
                    teacher=teacher,
                    teacher_rating=teacher_rating,
                    student=student,
                    student_rating=student_rating,
                ),
                "T1",
            )
        if (row := self.sheets.get((student.pk, skill.pk))) and row.barred:
            rating = self.rules.grade(self.rules.untrained)
            return Refusal(
                _(
                    "Training ruined {student}’s {skill}. They must get it back to {rating} in "
                    "play, or the GM must lift the bar."
                ).format(student=student, skill=skill, rating=rating),
                "T7",
            )
        others = [c for c in self.courses if c.student_id == student.pk and c.pk != course.pk]
        if any(other.closed and _pairing(other) == _pairing(course) for other in others):
            return Refusal(
                _(
                    "{teacher} failed to teach {student} {skill} before. Only the GM can reopen "
                    "that."
                ).format(teacher=teacher, student=student, skill=skill),
                "T3",
            )
        if any(other.stage == Stage.OPEN for other in others):
            return Refusal(
                _("{student} is on another course. Finish or stop that one first.").format(
                    student=student
                ),
                "T1",
            )
        return None

    def check(self, course: Course) -> None:
        if obstacle := self.obstacle(course):
            raise obstacle


def _is_willing(character: Character) -> bool:
    return character.teaches and character.in_play


def _pairing(course: Course) -> tuple[int | None, ...]:
    return course.mentor_id, course.tutor_id, course.skill_id
