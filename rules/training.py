"""Training with a teacher, for a system that has it (T1 to T6)."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Protocol

from rules.dice import DiceSource, Throw
from rules.language import in_any_language, pgettext
from rules.names import spelling

SERIOUS = Fraction(1, 10)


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

    @property
    def risks_ruin(self) -> bool:
        return self.unable >= SERIOUS

    @property
    def is_serious(self) -> bool:
        return self.risks_ruin or self.lost_rating >= SERIOUS


class Training(Protocol):
    """`student` is always the student's value in the skill taught."""

    def gap(self, student: int, teacher: Teacher) -> int:
        """How many grades ahead the teacher is."""

    def is_outgrown(self, student: int, teacher: Teacher) -> bool:
        """Whether the gap is too small for a course (T1)."""

    def can_teach(self, value: int) -> bool:
        """Whether a teacher of this value could have any student at all."""

    def teacher_label(self, teacher: Teacher) -> str: ...

    def week(
        self,
        student: int,
        teacher: Teacher,
        weeks_left: int,
        dice: DiceSource,
        purposes: tuple[str, str],
    ) -> Week:
        """`purposes` names the teacher's roll and the student's, for someone with real dice."""

    def wager(self, student: int, teacher: Teacher, weeks: int) -> Wager: ...


def teaching_skills() -> list[str]:
    """What the skill that a character teaches with may be called (T2), as names are stored."""
    return [spelling(name) for name in in_any_language(_teacher)]


def _teacher() -> str:
    # Translators: the skill, as the rulebook names it, and any other form that people type.
    return pgettext("typed words", "TEACHER")
