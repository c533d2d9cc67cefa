"""What the Training page reads."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, Max, Q, QuerySet

from campaign.models import Campaign, Seat
from rules.names import by_name, sort_key
from rules.refusal import Refusal
from rules.training import Wager
from sheets.log import lines
from sheets.models import (
    Character,
    Course,
    Ending,
    Entry,
    Mentor,
    MentorSkill,
    SheetSkill,
    Skill,
    Stage,
    Status,
)
from sheets.training.access import mentor_skills, visible_courses
from sheets.training.eligibility import Eligibility
from sheets.training.events import WeekStudied
from sheets.training.terms import PENDING, in_guild, with_mentor, with_tutor

RECENTLY_ENDED = 6
MOST_OFFERS = 40  # past this the skill is picked first, and then the teacher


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
class CourseCard:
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
        return self.course.student.is_owned_by(self.seat)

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

    @property
    def terms(self) -> object:
        """All that the wager rests on but the weeks, so that a form can tell if it has changed."""
        course, house = self.course, self.seat.campaign.house_rules
        price = None if self.seat.is_gm else (course.fee, course.quest)  # the GM types their own
        return price, self.student_label, self.teacher_label, sorted(house.items())

    @property
    def week_tells_ending(self) -> bool:
        return any(
            isinstance(week.event, WeekStudied) and week.event.ending == self.course.ending
            for week in self.weeks
            if not week.undone
        )


def with_names(courses: QuerySet[Course]) -> QuerySet[Course]:
    return courses.select_related("student", "skill", "mentor", "tutor").defer("mentor__notes")


def cards_for(seat: Seat, courses: QuerySet[Course]) -> list[CourseCard]:
    if not (named := list(with_names(courses))):
        return []
    eligibility = Eligibility.of(seat.campaign, (c for c in named if c.stage != Stage.ENDED))
    return [CourseCard(course, eligibility, seat) for course in named]


def cards(seat: Seat) -> list[CourseCard]:
    """A seat's own courses and then the others: requests, open ones, and the latest to end."""
    courses = visible_courses(seat).exclude(ending=Ending.WITHDRAWN)
    recent = courses.filter(stage=Stage.ENDED).order_by("-pk").values("pk")[:RECENTLY_ENDED]
    playing = courses.filter(student__status=Status.ACTIVE)
    newest = playing.values("student").annotate(newest=Max("pk")).values("newest")
    wanted = ~Q(stage=Stage.ENDED) | Q(closed=True) | Q(pk__in=recent) | Q(pk__in=newest)
    found, students = {}, set()
    for card in cards_for(seat, courses.filter(wanted).order_by("-pk")):
        course = card.course
        found[course.pk] = card
        # How a character's newest course ended stays in view, whoever else is still training.
        is_news = card.mine and course.student.in_play and course.student_id not in students
        card.earlier = course.stage == Stage.ENDED and not is_news
        students.add(course.student_id)
    weeks = Entry.objects.filter(course__in=[0, *found], kind="week").order_by("number")
    for line in lines.read(seat, weeks):
        found[line.course_id or 0].weeks.append(line)
    order = [*PENDING, Stage.OPEN, Stage.ENDED]
    return sorted(found.values(), key=lambda c: (not c.mine, order.index(Stage(c.course.stage))))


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
    if isinstance(who, Mentor):
        ratings, without = eligibility.mentors, 0
    else:
        ratings, without = eligibility.sheets, eligibility.rules.untrained
    for skill, value in values.items():
        ratings[who.pk, skill.pk] = without if value is None else value
    return list(filter(eligibility.is_outgrown, courses))


class Offers(NamedTuple):
    teachers: list[CourseCard]
    skills: list[tuple[int, str]]  # keys and names to pick from, if there are too many teachers
    is_narrowed: bool = False  # to the skill that was picked


def offers_for(seat: Seat, student: Character, others: list[Character], picked: str) -> Offers:
    """Who might teach a character: everybody or, if they are many, those of the picked skill."""
    rules = seat.campaign.rules
    tutors = {each.pk: each for each in others if each.teaches and each != student}
    enough = filter(rules.require_training().can_teach, range(rules.top + 1))
    mentored = mentor_skills(seat, student)
    tutored = SheetSkill.objects.filter(character__in=tutors, value__in=list(enough))
    counts: Counter[tuple[int, str]] = Counter()
    for rows in mentored, tutored:
        for pk, name, count in rows.values_list("skill", "skill__name").annotate(Count("pk")):
            counts[pk, name] += count
    if counts.total() <= MOST_OFFERS:
        return Offers(_teachers(seat, student, mentored, tutored, tutors), [])
    skills = by_name(counts, lambda skill: skill[1])
    for pk, _name in skills:
        if str(pk) == picked:
            mentored, tutored = mentored.filter(skill=pk), tutored.filter(skill=pk)
            return Offers(_teachers(seat, student, mentored, tutored, tutors), [], is_narrowed=True)
    return Offers([], skills)


def _teachers(
    seat: Seat,
    student: Character,
    mentored: QuerySet[MentorSkill],
    tutored: QuerySet[SheetSkill],
    tutors: dict[int, Character],
) -> list[CourseCard]:
    """First those who can teach the student, then those who cannot."""
    eligibility, found = Eligibility.of(seat.campaign), []
    for taught in mentored:
        eligibility.mentors[taught.mentor_id, taught.skill_id] = taught.value
        course = with_mentor(student, taught)
        found.append(CourseCard(course, eligibility, seat, in_guild(student, taught)))
    for row in tutored.select_related("skill"):
        eligibility.sheets[row.character_id, row.skill_id] = row.value
        course = with_tutor(student, tutors[row.character_id], row.skill)
        found.append(CourseCard(course, eligibility, seat))
    eligibility.read(*(card.course for card in found))
    return sorted(
        found,
        key=lambda c: (
            bool(c.obstacle),
            sort_key(c.course.skill.name),
            sort_key(c.course.teacher.name),
        ),
    )
