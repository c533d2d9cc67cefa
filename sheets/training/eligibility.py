"""Who can teach whom, as things stand."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import reduce
from operator import or_
from typing import Self

from django.db.models import Q
from django.utils.translation import gettext as _

from campaign.models import Campaign
from rules.refusal import Refusal
from rules.system import System
from rules.training import Teacher, Training, teaching_skills
from sheets.models import Character, Course, Mentor, MentorSkill, SheetSkill, Stage, Status

Key = tuple[int, int]  # a character or a mentor, and a skill


@dataclass
class Eligibility:
    """What decides who may study with whom. It reads only what bears on the courses asked about."""

    rules: System
    training: Training
    sheets: dict[Key, int] = field(default_factory=dict)
    barred: set[Key] = field(default_factory=set)
    mentors: dict[Key, int] = field(default_factory=dict)
    teaching: dict[int, int | None] = field(default_factory=dict)
    # By student: the courses that are open, or have closed a teacher.
    courses: dict[int, list[Course]] = field(default_factory=dict)

    @classmethod
    def of(cls, campaign: Campaign, courses: Iterable[Course] = ()) -> Self:
        """These courses are read together, in four queries at most. Any other is read alone."""
        eligibility = cls(campaign.rules, campaign.rules.require_training())
        eligibility.read(*courses)
        return eligibility

    def read(self, *courses: Course) -> None:
        studied = {(c.student_id, c.skill_id) for c in courses}
        tutored = {(c.tutor_id, c.skill_id) for c in courses if c.tutor_id}
        mentored = {(c.mentor_id, c.skill_id) for c in courses if c.mentor_id}
        if keys := (studied | tutored).difference(self.sheets):
            bases = {c.skill_id: c.skill.base for c in courses} if self.rules.has_bases else {}
            self.sheets |= {key: self.rules.starts_at(bases.get(key[1])) for key in keys}
            for row in SheetSkill.objects.filter(_just("character", keys)):
                self.sheets[row.character_id, row.skill_id] = row.value
                if row.barred:
                    self.barred.add((row.character_id, row.skill_id))
        if keys := mentored.difference(self.mentors):
            self.mentors |= dict.fromkeys(keys, 0)
            for taught in MentorSkill.objects.filter(_just("mentor", keys)):
                self.mentors[taught.mentor_id, taught.skill_id] = taught.value
        if tutors := {tutor for tutor, _skill in tutored}.difference(self.teaching):
            rows = SheetSkill.objects.filter(
                character__in=tutors, skill__folded__in=teaching_skills()
            )
            rows = rows.order_by("value")  # of two such skills, the better counts
            self.teaching |= dict.fromkeys(tutors) | dict(rows.values_list("character", "value"))
        if students := {student for student, _skill in studied}.difference(self.courses):
            self.courses |= {student: [] for student in students}
            in_the_way = Q(stage=Stage.OPEN) | Q(closed=True)
            for course in Course.objects.filter(in_the_way, student__in=students):
                self.courses[course.student_id].append(course)

    def student(self, course: Course) -> int:
        self.read(course)
        return self.sheets[course.student_id, course.skill_id]

    def teacher(self, course: Course) -> Teacher:
        self.read(course)
        key = course.teacher.pk, course.skill_id
        if mentor := course.mentor:
            return Teacher(self.mentors[key], mentor.teaching)
        return Teacher(self.sheets[key], self.teaching[course.teacher.pk])

    def is_outgrown(self, course: Course) -> bool:
        return self.training.is_outgrown(self.student(course), self.teacher(course))

    def obstacle(self, course: Course) -> Refusal | None:
        """Why this course cannot begin, or go on."""
        if found := self.mismatch(course):
            return found
        others = self.courses[course.student_id]
        if any(other.stage == Stage.OPEN and other.pk != course.pk for other in others):
            busy = _("{student} is on another course. Finish or stop that one first.")
            return Refusal(busy.format(student=course.student), "T1")
        return None

    def mismatch(self, course: Course) -> Refusal | None:
        """Why this teacher cannot teach this student, whatever else the student is doing."""
        student, teacher, skill = course.student, course.teacher, course.skill
        if student.status == Status.DEAD:
            return Refusal(_("{student} is dead. Bring them back first.").format(student=student))
        if student.status == Status.RETIRED:
            return Refusal(
                _("{student} is retired. Bring them back first.").format(student=student)
            )
        if teacher == student:
            return Refusal(_("Nobody can teach themselves. Find a teacher."), "T1")
        if isinstance(teacher, Character) and teacher.status == Status.DEAD:
            dead = _("{teacher} is dead. Stop any course with them, and find another teacher.")
            return Refusal(dead.format(teacher=teacher), "T1")
        if not takes_students(teacher):
            return Refusal(
                _("{teacher} is not taking students. Find another teacher.").format(
                    teacher=teacher
                ),
                "T1",
            )
        if self.is_outgrown(course):
            ratings = _("{teacher} is {teacher_rating} and {student} is {student_rating}.").format(
                teacher=teacher,
                teacher_rating=self.rules.grade(self.teacher(course).value),
                student=student,
                student_rating=self.rules.grade(self.student(course)),
            )
            return Refusal(f"{ratings} {self.training.words.least_gap}", "T1")
        if (student.pk, skill.pk) in self.barred:
            rating, barred = self.rules.grade(self.rules.untrained), self.training.words.barred
            return Refusal(barred.format(student=student, skill=skill, rating=rating), "T7")
        others = [other for other in self.courses[student.pk] if other.pk != course.pk]
        if any(other.closed and _pairing(other) == _pairing(course) for other in others):
            return Refusal(
                _(
                    "{teacher} failed to teach {student} {skill} before. Only the GM can reopen "
                    "that."
                ).format(teacher=teacher, student=student, skill=skill),
                "T3",
            )
        return None

    def check(self, course: Course) -> None:
        if obstacle := self.obstacle(course):
            raise obstacle


def _just(owner: str, keys: Iterable[Key]) -> Q:
    skills = defaultdict(list)
    for pk, skill in keys:
        skills[pk].append(skill)
    return reduce(or_, (Q((owner, pk), skill__in=own) for pk, own in skills.items()))


def takes_students(teacher: Mentor | Character) -> bool:
    if isinstance(teacher, Mentor):
        return not teacher.retired
    return teacher.teaches and teacher.in_play and not teacher.undone


def _pairing(course: Course) -> tuple[int | None, ...]:
    return course.mentor_id, course.tutor_id, course.skill_id
