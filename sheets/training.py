"""What the Training page reads."""

from dataclasses import dataclass, field
from functools import cached_property

from django.db.models import Max, Q, QuerySet

from campaign.models import Seat
from rules.refusal import Refusal
from rules.training import Wager, wager
from sheets import access
from sheets.actions.courses import PENDING, in_guild, with_mentor, with_tutor
from sheets.actions.teachers import School
from sheets.log import lines
from sheets.models import Character, Course, Ending, Entry, Kind, Stage, Status

RECENTLY_ENDED = 6


@dataclass
class Card:
    """A course, or one that could be asked for, as things stand."""

    course: Course
    school: School
    seat: Seat
    by_guild: bool = False
    earlier: bool = False  # folded away
    weeks: list[lines.Line] = field(default_factory=list)

    @cached_property
    def obstacle(self) -> Refusal | None:
        return None if self.course.stage == Stage.ENDED else self.school.obstacle(self.course)

    @property
    def mine(self) -> bool:
        return self.course.student.is_played_by(self.seat)

    @property
    def student_label(self) -> str:
        return self.school.rules.label(self.school.student(self.course))

    @property
    def teacher_label(self) -> str:
        rules, teacher = self.school.rules, self.school.teacher(self.course)
        teaching = f", teaches as {rules.grade(teacher.rolls_at(rules))}"
        return rules.grade(teacher.value) + teaching * rules.house.teacher_skill

    @cached_property
    def wager(self) -> Wager:
        course, school = self.course, self.school
        return wager(school.rules, school.student(course), school.teacher(course), course.weeks)

    @property
    def lowest_label(self) -> str:
        return self.school.rules.label(self.wager.lowest)

    @property
    def lowest_rating(self) -> str:
        return self.school.rules.grade(0)

    @property
    def full_fee(self) -> int:
        return self.course.fee * self.course.weeks


def with_names(courses: QuerySet[Course]) -> QuerySet[Course]:
    return courses.select_related("student", "skill", "mentor", "tutor").defer("mentor__notes")


def cards(seat: Seat, school: School) -> list[Card]:
    """A seat's own courses and then the others: requests, open ones, and the latest to end."""
    courses = access.courses(seat).exclude(ending=Ending.WITHDRAWN)
    recent = courses.filter(stage=Stage.ENDED).order_by("-pk").values("pk")[:RECENTLY_ENDED]
    playing = courses.filter(student__status=Status.ACTIVE)
    newest = playing.values("student").annotate(newest=Max("pk")).values("newest")
    wanted = ~Q(stage=Stage.ENDED) | Q(closed=True) | Q(pk__in=recent) | Q(pk__in=newest)
    found, students = {}, set()
    for course in with_names(courses).filter(wanted).order_by("-pk"):
        card = found[course.pk] = Card(course, school, seat)
        # How a character's newest course ended stays in view, whoever else is still training.
        is_news = card.mine and course.student.in_play and course.student_id not in students
        card.earlier = course.stage == Stage.ENDED and not is_news
        students.add(course.student_id)
    weeks = Entry.objects.filter(course__in=[0, *found], kind=Kind.WEEK).order_by("number")
    for line in lines.read(seat, weeks):
        found[line.course_id or 0].weeks.append(line)
    order = [*PENDING, Stage.OPEN, Stage.ENDED]
    return sorted(found.values(), key=lambda c: (not c.mine, order.index(Stage(c.course.stage))))


def teachers_for(
    seat: Seat, student: Character, school: School, others: list[Character]
) -> list[Card]:
    """Everyone who might teach a character: first those who can, then those who cannot."""
    found = [
        Card(with_mentor(student, taught), school, seat, in_guild(student, taught))
        for taught in access.mentor_skills(seat, student)
    ]
    tutors = {each.pk: each for each in others if each.teaches and each != student}
    found += [
        Card(with_tutor(student, tutors[held.character_id], held.skill), school, seat)
        for held in school.sheets.values()
        if held.character_id in tutors and held.value >= 2 * school.rules.marks_per_grade
    ]
    return sorted(
        found, key=lambda c: (bool(c.obstacle), c.course.skill.folded, str(c.course.teacher))
    )
