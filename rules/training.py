"""A week with a teacher and the odds of a course, for a system that has training (T1 to T6)."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING

from rules.dice import DiceSource, Throw
from rules.language import gettext as _
from rules.language import in_any_language, pgettext
from rules.names import spelling

if TYPE_CHECKING:
    from rules.system import System

LEAST_GAP = 2  # grades between a teacher and a student (T1)
RISK = Fraction(1, 10)  # a chance of losing a rating that counts in a course's outlook
STEADY = Fraction(4, 5)  # the chance of a lesson from a teacher who is suggested
PROMISE = 2  # times as likely to end better as worse, in one that is promising


class Outlook(StrEnum):
    PROMISING = auto()
    GAMBLE = auto()
    DANGEROUS = auto()

    @property
    def label(self) -> str:
        labels = {"promising": _("Promising"), "gamble": _("A gamble"), "dangerous": _("Dangerous")}
        return labels[self]


@dataclass(frozen=True)
class Teacher:
    value: int  # in the skill taught
    teaching: int | None = None  # their TEACHER value, if they have one


@dataclass(frozen=True)
class Week:
    throws: tuple[Throw, ...]  # the teacher's, then the student's if there is one
    value: int
    ending: str  # empty if the course goes on


@dataclass(frozen=True)
class Wager:
    """The exact chances of how a course leaves its student."""

    better: Fraction
    same: Fraction
    worse: Fraction
    new_rating: Fraction
    lost_rating: Fraction
    unable: Fraction  # of dropping to the lowest rating in any week
    lowest: int  # the value after the worst run of luck
    highest: int

    @property
    def outlook(self) -> Outlook:
        if self.unable >= RISK or self.worse > self.better:
            return Outlook.DANGEROUS
        is_promising = self.lost_rating < RISK and self.better >= PROMISE * self.worse
        return Outlook.PROMISING if is_promising and self.better else Outlook.GAMBLE


@dataclass(frozen=True)
class Training:
    """`student` is always the student's value in the skill taught."""

    rules: "System"

    def rung(self, value: int) -> int:
        return bisect_right(self.rules.grades, value) - 1

    def gap(self, student: int, teacher: Teacher) -> int:
        """How many grades ahead the teacher is."""
        return self.rung(teacher.value) - self.rung(student)

    def is_outgrown(self, student: int, teacher: Teacher) -> bool:
        """Whether the gap is too small for a course (T1)."""
        return self.gap(student, teacher) < LEAST_GAP

    def can_teach(self, value: int) -> bool:
        """Whether a teacher of this value could have any student at all."""
        return not self.is_outgrown(0, Teacher(value))

    def usual_teacher(self, student: int) -> int | None:
        """The lowest value that could teach them and seldom fails to. None if none could."""
        able = [at for at in self.rules.grades if not self.is_outgrown(student, Teacher(at))]
        steady = (at for at in able if self.rules.chance(at) >= STEADY)
        return next(steady, able[-1] if able else None)

    def rolls_at(self, teacher: Teacher) -> int:
        if not self.rules.house.teacher_skill:
            return teacher.value
        return self.rules.untrained if teacher.teaching is None else teacher.teaching

    def teacher_label(self, teacher: Teacher) -> str:
        rating = self.rules.grade(teacher.value)
        if not self.rules.house.teacher_skill:
            return rating
        teaching = self.rules.grade(self.rolls_at(teacher))
        return _("{rating}, teaches as {teaching}").format(rating=rating, teaching=teaching)

    def week(
        self,
        student: int,
        teacher: Teacher,
        weeks_left: int,
        dice: DiceSource,
        purposes: tuple[str, str],
    ) -> Week:
        """`purposes` names the teacher's roll and the student's, for someone with real dice."""
        rules = self.rules
        lesson = dice.throw(rules.dice(self.rolls_at(teacher)), purposes[0])
        if lesson.total < rules.house.target:
            return Week((lesson,), student, "teacher_failed")
        study = dice.throw(rules.dice(student), purposes[1])
        passed = study.total >= rules.house.study_target
        value = self.learn(student, teacher, maximum=study.is_maximum, passed=passed)
        return Week((lesson, study), value, self.ending(student, value, teacher, weeks_left - 1))

    def wager(self, student: int, teacher: Teacher, weeks: int) -> Wager:
        return _wager(self, student, teacher, weeks)

    def learn(self, value: int, teacher: Teacher, *, maximum: bool, passed: bool) -> int:
        rules = self.rules
        if maximum or passed:
            return rules.gain(value, self.gap(value, teacher) if maximum else 1)
        can_lose = value > rules.grade_start(value) or rules.house.training_can_demote
        return max(value - 1, 0) if can_lose else value

    def drops_to_lowest(self, before: int, after: int) -> bool:
        return self.rung(after) == 0 < self.rung(before)

    def ending(self, before: int, after: int, teacher: Teacher, weeks_left: int) -> str:
        if self.drops_to_lowest(before, after) and self.rules.house.unable_bars_training:
            return "unable"
        if self.is_outgrown(after, teacher):
            return "outgrown"
        return "" if weeks_left else "weeks_done"

    def lessons(self, value: int, teacher: Teacher) -> Iterator[tuple[int, Fraction]]:
        """Each value that a week's study can lead to, and its chance."""
        dice = self.rules.dice(value)
        best = dice.chance_of_maximum
        fair = max(dice.chance_of(self.rules.house.study_target) - best, Fraction(0))
        yield self.learn(value, teacher, maximum=True, passed=True), best
        yield self.learn(value, teacher, maximum=False, passed=True), fair
        yield self.learn(value, teacher, maximum=False, passed=False), 1 - best - fair


@lru_cache(maxsize=256)
def _wager(training: Training, student: int, teacher: Teacher, weeks: int) -> Wager:
    teaches = training.rules.chance(training.rolls_at(teacher))
    # The chance of each state: a value, and whether the student has dropped to the lowest rating.
    going = {(student, False): Fraction(1)}
    ended: dict[tuple[int, bool], Fraction] = defaultdict(Fraction)
    for weeks_left in reversed(range(weeks)):
        before, going = going, defaultdict(Fraction)
        for (value, dropped), chance in before.items():
            ended[value, dropped] += chance * (1 - teaches)
            for after, share in training.lessons(value, teacher):
                where = ended if training.ending(value, after, teacher, weeks_left) else going
                state = after, dropped or training.drops_to_lowest(value, after)
                where[state] += chance * teaches * share

    outcomes = [(value, dropped, chance) for (value, dropped), chance in ended.items() if chance]
    ends = [(value, chance) for value, _dropped, chance in outcomes]
    rung, none = training.rung, Fraction(0)
    return Wager(
        better=sum((chance for value, chance in ends if value > student), none),
        same=sum((chance for value, chance in ends if value == student), none),
        worse=sum((chance for value, chance in ends if value < student), none),
        new_rating=sum((chance for value, chance in ends if rung(value) > rung(student)), none),
        lost_rating=sum((chance for value, chance in ends if rung(value) < rung(student)), none),
        unable=sum((chance for _value, dropped, chance in outcomes if dropped), none),
        lowest=min(value for value, _chance in ends),
        highest=max(value for value, _chance in ends),
    )


def teaching_skills() -> list[str]:
    """What the skill that a character teaches with may be called (T2), as names are stored."""
    return [spelling(name) for name in in_any_language(_teacher)]


def _teacher() -> str:
    # Translators: the skill, as the rulebook names it, and any other form that people type.
    return pgettext("typed words", "TEACHER")
