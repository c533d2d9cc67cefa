"""What Letters and Pips have in common. In both, a skill is one integer: its value."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from rules.dice import DiceSource, Throw
from rules.house import HouseRules


@dataclass(frozen=True)
class Attempt:
    """How a roll fell. `second` is the improvement roll, or a 12 rolled again."""

    first: Throw
    second: Throw | None
    success: bool
    earned: int


@dataclass(frozen=True)
class Award:
    """What one level brings: something to spend, and pips on each of a Scoundrel's skills."""

    waiting: int = 0
    on_chosen: int = 0


@dataclass(frozen=True)
class System(ABC):
    house: HouseRules

    name: ClassVar[str]
    mark: ClassVar[tuple[str, str]]  # what a lucky roll earns, one and many
    marks_per_grade: ClassVar[int]
    untrained: ClassVar[int]
    attempt_rule: ClassVar[str]
    award_rule: ClassVar[str]

    @property
    @abstractmethod
    def top(self) -> int:
        """The value at which a skill stops growing."""

    def gain(self, value: int, marks: int) -> int:
        return max(value, min(value + marks, self.top))

    @abstractmethod
    def take_back(self, value: int, before: int, after: int) -> int:
        """The value without a change once made from `before` to `after` (B7)."""

    @abstractmethod
    def attempt(
        self, value: int, dice: DiceSource, *, skill: str, modifier: int = 0, practice: bool = False
    ) -> Attempt: ...

    @abstractmethod
    def chance(self, value: int, modifier: int = 0) -> Fraction:
        """The chance that an attempt succeeds."""

    @abstractmethod
    def expected(self, value: int, modifier: int = 0) -> Fraction:
        """The letters or tallies that an attempt earns on average."""

    @abstractmethod
    def is_lucky(self, throw: Throw) -> bool:
        """Whether these are the faces that a player hopes for."""

    @abstractmethod
    def award(self, level: int, *, thief: bool, slots: int) -> Award: ...

    @abstractmethod
    def placed(self, value: int, amount: int, skill: str) -> int:
        """The value with some of a level's letters or pips placed on it."""

    @abstractmethod
    def cost(self, amount: int, waiting: int) -> int:
        """How much of what is waiting a placement of `amount` in all uses up."""

    @abstractmethod
    def waiting_label(self, waiting: int) -> str: ...

    @abstractmethod
    def label(self, value: int) -> str:
        """As it is written on paper: NOVICE+VER, or 4+2."""

    @abstractmethod
    def parse(self, text: str) -> int:
        """The value of a label, or of the other ways in which people write one."""

    @abstractmethod
    def grade(self, value: int) -> str:
        """The part that counts in a roll: NOVICE, or 4 pips."""

    @abstractmethod
    def to_roll(self, value: int) -> str:
        """What the roll button shows: d8, or ≤ 4."""

    @abstractmethod
    def to_go(self, value: int) -> str:
        """How far off the next rating or pip is."""

    @abstractmethod
    def between(self, low: int, high: int) -> str:
        """The marks that lead from one value to a higher one: “ERS”, or “2 tallies”."""
