"""A course as its card shows it, and which courses the Training page has."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from django.db.models import Max, Q, QuerySet
from django.utils.translation import gettext as _

from campaign.models import Seat
from rules.refusal import Refusal
from rules.training import Wager
from sheets.log import lines
from sheets.models import (
    Course,
    Ending,
    Entry,
    Stage,
    Status,
)
from sheets.skills.words import Word, changed
from sheets.training.access import visible_courses
from sheets.training.eligibility import Eligibility
from sheets.training.events import WeekStudied
from sheets.training.queries import with_names
from sheets.training.terms import PENDING

RECENTLY_ENDED = 6


class Share(NamedTuple):
    """One part of the bar of odds, in per cent of its width."""

    style: str
    start: float
    width: float


@dataclass
class CourseCard:
    """A course, or one that could be asked for, as things stand."""

    course: Course
    eligibility: Eligibility
    seat: Seat
    by_guild: bool = False
    earlier: bool = False  # folded away
    weeks: list[lines.Line] = field(default_factory=list)  # those that stand

    @cached_property
    def obstacle(self) -> Refusal | None:
        return None if self.course.stage == Stage.ENDED else self.eligibility.obstacle(self.course)

    @cached_property
    def mismatch(self) -> Refusal | None:
        return self.eligibility.mismatch(self.course)

    @property
    def mine(self) -> bool:
        return self.course.student.is_owned_by(self.seat)

    @property
    def value(self) -> int:
        return self.eligibility.student(self.course)

    @property
    def spelled(self) -> list[Word]:
        return changed(self.eligibility.rules, self.value, self.value)

    @property
    def lately(self) -> list[Word]:
        """As the last week spelled it, unless the skill has moved since."""
        week = self.weeks[-1].event if self.weeks else None
        if isinstance(week, WeekStudied) and week.value_after == self.value:
            return week.spelled(self.eligibility.rules)
        return self.spelled

    @property
    def student_grade(self) -> str:
        return self.eligibility.rules.grade(self.value)

    @property
    def teacher_label(self) -> str:
        return self.eligibility.training.teacher_label(self.eligibility.teacher(self.course))

    @property
    def due(self) -> int:
        return self.course.weeks_due(self.seat.campaign.day)

    @property
    def days_to_wait(self) -> int:
        return self.course.next_due - self.seat.campaign.day

    @property
    def to_roll(self) -> int:
        """The weeks that one tap of this seat's could roll."""
        return self.course.weeks - self.course.weeks_done if self.seat.is_gm else self.due

    @cached_property
    def wager(self) -> Wager:
        teacher = self.eligibility.teacher(self.course)
        return self.eligibility.training.wager(self.value, teacher, self.course.weeks)

    @property
    def bar(self) -> list[Share]:
        styles = "better", "same", "worse"
        widths = [round(100 * float(getattr(self.wager, style)), 2) for style in styles]
        return list(map(Share, styles, accumulate(widths, initial=0.0), widths))

    @property
    def ends(self) -> list[tuple[str, Fraction]]:
        """Each change of rating that it could bring, and its chance."""
        rules, wager = self.eligibility.rules, self.wager
        above, lowest = rules.next_grade(self.value), rules.grade(0)
        below = rules.grade(max(rules.grade_start(self.value) - 1, 0))
        barred = _("Drops to {rating}, and is barred from training it")
        ruin = barred if self.eligibility.training.bars_the_lowest else _("Drops to {rating}")
        found = [
            (_("Ends {rating} or better").format(rating=rules.grade(above)), wager.new_rating),
            (
                _("Falls to {rating} or lower").format(rating=below),
                wager.lost_rating * (below != lowest),
            ),
            (ruin.format(rating=lowest), wager.unable),
        ]
        return [(said, chance) for said, chance in found if chance]

    @property
    def full_fee(self) -> int:
        return self.course.fee * self.course.weeks

    @property
    def terms(self) -> object:
        """All that the wager rests on but the weeks, so that a form can tell if it has changed."""
        course, house = self.course, self.seat.campaign.house_rules
        price = None if self.seat.is_gm else (course.fee, course.quest)  # the GM types their own
        return price, self.value, self.teacher_label, sorted(house.items())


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
    weeks = (
        Entry.objects.of(WeekStudied).filter(course__in=[0, *found], undo=None).order_by("number")
    )
    for line in lines.read(seat, weeks):
        found[line.course_id or 0].weeks.append(line)
    order = [*PENDING, Stage.OPEN, Stage.ENDED]
    return sorted(found.values(), key=lambda c: (not c.mine, order.index(Stage(c.course.stage))))
