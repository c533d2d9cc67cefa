"""What a system with training says of a teacher, a week and the odds of a course."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction
from typing import NamedTuple

from rules.dice import DiceSource, Throw
from rules.language import gettext as _
from rules.language import in_any_language, pgettext
from rules.names import spelling

RISK = Fraction(1, 10)  # a chance of losing a rating that counts in a course's outlook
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
    closes: bool = False  # that teacher may not try that student again (T3)
    bars: bool = False  # the skill from any more training (T7, K6)
    needs: int | None = None  # of the student's first throw, if the teacher makes none (K6)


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


class TrainingWords(NamedTuple):
    promise: str  # on a page with no course yet
    advice: str  # beside the wager
    least_gap: str
    barred: str  # has a place for the student, the skill and the untrained rating


class Training(ABC):
    """`student` is always the student's value in the skill taught."""

    teachers_roll = False  # and so may have a TEACHER rating (T2)

    @property
    def bars_the_lowest(self) -> bool:
        """Whether a student who drops to the lowest rating may train it no more (T7)."""
        return False

    @abstractmethod
    def is_outgrown(self, student: int, teacher: Teacher) -> bool:
        """Whether the teacher is too little ahead for a course."""

    @property
    @abstractmethod
    def lowest_teacher(self) -> int:
        """The lowest value that could have any student at all."""

    @abstractmethod
    def may_be_barred(self, student: int) -> bool:
        """A bar is lifted by reaching any other value."""

    @property
    @abstractmethod
    def words(self) -> TrainingWords: ...

    @abstractmethod
    def usual_teacher(self, student: int) -> int | None:
        """The value to suggest for their teacher. None if nobody could teach them."""

    @abstractmethod
    def teacher_label(self, teacher: Teacher) -> str: ...

    @abstractmethod
    def week(
        self,
        student: int,
        teacher: Teacher,
        weeks_left: int,
        dice: DiceSource,
        purposes: tuple[str, str],
    ) -> Week:
        """`purposes` names the teacher's roll and the student's, for someone with real dice."""

    @abstractmethod
    def wager(self, student: int, teacher: Teacher, weeks: int) -> Wager: ...


def teaching_skills() -> list[str]:
    """What the skill that a character teaches with may be called (T2), as names are stored."""
    return [spelling(name) for name in in_any_language(_teacher)]


def _teacher() -> str:
    # Translators: the skill, as the rulebook names it, and any other form that people type.
    return pgettext("typed words", "TEACHER")
