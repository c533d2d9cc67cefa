"""What the Training page reads."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from django.db.models import Max, Q, QuerySet

from campaign.models import Seat
from rules.names import sort_key
from rules.refusal import Refusal
from rules.training import Wager
from sheets.log import lines
from sheets.models import Character, Course, Ending, Entry, Stage, Status
from sheets.training.access import mentor_skills, visible_courses
from sheets.training.eligibility import Eligibility
from sheets.training.terms import PENDING, in_guild, with_mentor, with_tutor

RECENTLY_ENDED = 6


def taught(character: Character) -> list[tuple[str, str, int]]:
    """Who has taught a character what, and for how many weeks."""
    weeks: Counter[tuple[str, str]] = Counter()
    courses = character.courses.filter(weeks_done__gt=0).order_by("pk")
    for mentor, tutor, skill, done in courses.values_list(
        "mentor__name", "tutor__name", "skill__name", "weeks_done"
    ):
        weeks[mentor or tutor, skill] += done
    return [(teacher, skill, done) for (teacher, skill), done in weeks.items()]


@dataclass
class Card:
    """A course, or one that could be asked for, as things stand."""

    course: Course
    eligibility: Eligibility
    seat: Seat
    by_guild: bool = False
    earlier: bool = False  # folded away
    weeks: list[lines.Line] = field(default_factory=list)

    @cached_property
    def obstacle(self) -> Refusal | None:
        return None if self.course.stage == Stage.ENDED else self.eligibility.obstacle(self.course)

    @property
    def mine(self) -> bool:
        return self.course.student.is_played_by(self.seat)

    @property
    def student_label(self) -> str:
        return self.eligibility.rules.label(self.eligibility.student(self.course))

    @property
    def teacher_label(self) -> str:
        return self.eligibility.training.teacher_label(self.eligibility.teacher(self.course))

    @cached_property
    def wager(self) -> Wager:
        course, eligibility = self.course, self.eligibility
        return eligibility.training.wager(
            eligibility.student(course),
            eligibility.teacher(course),
            course.weeks,
        )

    @property
    def lowest_label(self) -> str:
        return self.eligibility.rules.label(self.wager.lowest)

    @property
    def lowest_rating(self) -> str:
        return self.eligibility.rules.grade(0)

    @property
    def full_fee(self) -> int:
        return self.course.fee * self.course.weeks


def with_names(courses: QuerySet[Course]) -> QuerySet[Course]:
    return courses.select_related("student", "skill", "mentor", "tutor").defer("mentor__notes")


def cards(seat: Seat, eligibility: Eligibility) -> list[Card]:
    """A seat's own courses and then the others: requests, open ones, and the latest to end."""
    courses = visible_courses(seat).exclude(ending=Ending.WITHDRAWN)
    recent = courses.filter(stage=Stage.ENDED).order_by("-pk").values("pk")[:RECENTLY_ENDED]
    playing = courses.filter(student__status=Status.ACTIVE)
    newest = playing.values("student").annotate(newest=Max("pk")).values("newest")
    wanted = ~Q(stage=Stage.ENDED) | Q(closed=True) | Q(pk__in=recent) | Q(pk__in=newest)
    found, students = {}, set()
    for course in with_names(courses).filter(wanted).order_by("-pk"):
        card = found[course.pk] = Card(course, eligibility, seat)
        # How a character's newest course ended stays in view, whoever else is still training.
        is_news = card.mine and course.student.in_play and course.student_id not in students
        card.earlier = course.stage == Stage.ENDED and not is_news
        students.add(course.student_id)
    weeks = Entry.objects.filter(course__in=[0, *found], kind="week").order_by("number")
    for line in lines.read(seat, weeks):
        found[line.course_id or 0].weeks.append(line)
    order = [*PENDING, Stage.OPEN, Stage.ENDED]
    return sorted(found.values(), key=lambda c: (not c.mine, order.index(Stage(c.course.stage))))


def teachers_for(
    seat: Seat, student: Character, eligibility: Eligibility, others: list[Character]
) -> list[Card]:
    """Everyone who might teach a character: first those who can, then those who cannot."""
    found = [
        Card(with_mentor(student, taught), eligibility, seat, in_guild(student, taught))
        for taught in mentor_skills(seat, student)
    ]
    tutors = {each.pk: each for each in others if each.teaches and each != student}
    found += [
        Card(
            with_tutor(student, tutors[row.character_id], row.skill),
            eligibility,
            seat,
        )
        for row in eligibility.sheets.values()
        if row.character_id in tutors and eligibility.training.can_teach(row.value)
    ]
    return sorted(
        found,
        key=lambda c: (
            bool(c.obstacle),
            sort_key(c.course.skill.name),
            sort_key(c.course.teacher.name),
        ),
    )
