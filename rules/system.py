"""What every skill system can say. A skill is one integer, its value, which counts marks.

A mark is a letter or a tally, and enough of them make a grade: a rating or a pip. Grades need not
be equally far apart, so ask where they start. Ask what a system can do, never which one it is.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, ClassVar, Self

from rules.creation import Newcomer, Start, StartingSkills
from rules.dice import Dice, DiceSource, Throw
from rules.house import HouseRules
from rules.improvement import Improvement
from rules.ladder import Rung
from rules.language import gettext as _
from rules.marks import Marks, Rank, named
from rules.odds import Odds
from rules.pace import Goal, Way
from rules.phrases import Phrases
from rules.training import Training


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

    name: ClassVar[str]  # for storing, and for picking a template
    attempt_rule: ClassVar[str]
    award_rule: ClassVar[str]

    def with_house(self, **settings: Any) -> Self:
        """The same system, with some house rules changed."""
        return replace(self, house=replace(self.house, **settings))

    # What it can do

    has_thieves: ClassVar[bool] = False
    has_slots: ClassVar[bool] = False
    awards_marks: ClassVar[bool] = False  # a level brings what a roll earns, not whole grades
    labels_are_numbers: ClassVar[bool] = False  # which a spreadsheet may turn into dates

    @property
    def grows_by_use(self) -> bool:
        """Whether a roll can earn anything."""
        return True

    @property
    def has_specialists(self) -> bool:
        """Whether the class with slots is called that, and not a Scoundrel (P6)."""
        return False

    @property
    def chooses_skills(self) -> bool:
        """Whether a slot is given to a skill (P6)."""
        return False

    @property
    def ladder(self) -> tuple[Rung, ...]:
        """The ratings, lowest first, if grades have words and dice of their own."""
        return ()

    @property
    def rating_words(self) -> dict[str, str]:
        """The GM's word for each rating, by the word that the rules print."""
        return {}

    @property
    def starting_skills(self) -> StartingSkills | None:
        return None

    @property
    def training(self) -> Training | None:
        return None

    @property
    def improvement(self) -> Improvement | None:
        return None

    @abstractmethod
    def require_training(self) -> Training:
        """`training`, or a refusal that says why there is none."""

    @abstractmethod
    def require_improvement(self, *, bought: bool = False) -> Improvement:
        """`improvement`, or a refusal that says why a level or XP buys no roll."""

    # The scale

    @property
    @abstractmethod
    def untrained(self) -> int: ...

    @property
    @abstractmethod
    def scale(self) -> object:
        """All that gives a stored value its meaning, which cannot change under one (B8)."""

    @property
    @abstractmethod
    def top(self) -> int:
        """The value at which a skill stops growing."""

    @property
    def highest(self) -> int:
        """The highest value that may be stored."""
        return self.top

    @abstractmethod
    def grade_start(self, value: int) -> int:
        """The value without its marks towards the next grade."""

    @abstractmethod
    def next_grade(self, value: int) -> int:
        """The value at which the next grade starts, or would if there were one."""

    @abstractmethod
    def position(self, value: int) -> Fraction:
        """How many grades up the scale a value is, with the part of the next that it has."""

    @property
    def grades(self) -> list[int]:
        """The values at which each grade starts."""
        return self.grades_around(0, self.top)

    def grades_around(self, low: int, high: int) -> list[int]:
        """The fewest grades in a row that have both values between them."""
        starts = [self.grade_start(low)]
        while starts[-1] < high:
            starts.append(self.next_grade(starts[-1]))
        return starts

    def grade_reached(self, value: int) -> int:
        """The value at which its rating, or its number of pips, starts."""
        return self.grade_start(min(value, self.top))

    def is_one_short(self, value: int) -> bool:
        return self.grows_by_use and 0 <= value < self.top and self.next_grade(value) == value + 1

    def gain(self, value: int, marks: int) -> int:
        return max(value, min(value + marks, self.top))

    @abstractmethod
    def take_back(self, value: int, before: int, after: int) -> int:
        """The value without a change once made from `before` to `after` (B7)."""

    # Rolling

    @abstractmethod
    def attempt(
        self, value: int, dice: DiceSource, *, skill: str, modifier: int = 0, practice: bool = False
    ) -> Attempt: ...

    @abstractmethod
    def chance(self, value: int, modifier: int = 0) -> Fraction:
        """The chance that an attempt succeeds."""

    @abstractmethod
    def expected(self, value: int, modifier: int = 0) -> Fraction:
        """The marks that an attempt earns on average."""

    @abstractmethod
    def is_lucky(self, throw: Throw) -> bool:
        """Whether these are the faces that a player hopes for."""

    @abstractmethod
    def lucky_roll(self, value: int) -> tuple[list[int], int]:
        """The faces and the modifier of an attempt that succeeds, and earns one mark if any can."""

    # New characters and levels

    @abstractmethod
    def start(self, newcomer: Newcomer) -> Start: ...

    @abstractmethod
    def award(self, level: int, *, thief: bool, slots: int) -> Award: ...

    def granted(self, value: int, amount: int) -> int:
        """The value of a chosen skill, with an award's `on_chosen` added."""
        return self.gain(value, amount)

    def given_back(self, start: int, value: int) -> int:
        """How much waits to be placed again, when a skill that grew so is merged away."""
        return 0

    @abstractmethod
    def to_place(self, waiting: int) -> int:
        """The most that can be placed at once."""

    @abstractmethod
    def placed(self, value: int, amount: int, skill: str) -> int:
        """The value with some of a level's letters or pips placed on it."""

    @abstractmethod
    def cost(self, amount: int, waiting: int) -> int:
        """How much of what is waiting a placement of `amount` in all uses up."""

    @abstractmethod
    def waiting_label(self, waiting: int) -> str: ...

    # Reading and writing a value

    @abstractmethod
    def label(self, value: int) -> str:
        """As it is written on paper, in any language: NOVICE+VER, or 4+2."""

    @property
    def sample(self) -> int:
        """A value to show as an example: a grade above untrained, and part of the next."""
        start = self.next_grade(self.untrained)
        part = min((self.next_grade(start) - start + 1) // 2, self.next_grade(start) - start - 1)
        return start + part if self.grows_by_use else start

    @property
    def example(self) -> str:
        return self.label(self.sample)

    @abstractmethod
    def parse(self, text: str) -> int:
        """The value of a label, or of the other ways in which people write one."""

    @abstractmethod
    def rank(self, value: int) -> Rank:
        """The part that counts in a roll."""

    def grade(self, value: int) -> str:
        """The rank in words: NOVICE, or 4 pips."""
        return named(self.rank(value))

    @abstractmethod
    def between(self, low: int, high: int) -> Marks:
        """The marks that lead from one value to a higher one."""

    def next_word(self, value: int) -> list[str]:
        """The letters of the word that is being spelled, if there is one."""
        return []

    @abstractmethod
    def dice(self, value: int) -> Dice:
        """What an attempt rolls."""

    @abstractmethod
    def to_roll(self, value: int) -> str:
        """What the roll button shows: d8, or ≤ 4."""

    @abstractmethod
    def to_go(self, value: int) -> str:
        """How far off the next grade is."""

    @abstractmethod
    def drawing(self, value: int) -> dict[str, object]:
        """All that this system's templates need to draw a skill."""

    @property
    @abstractmethod
    def phrases(self) -> Phrases: ...

    # Odds and pace

    @abstractmethod
    def odds(self, value: int, *, buying: bool = False) -> Odds:
        """`buying` is for a Thief who pays for another roll after every success (L6)."""

    def mean_to_next(self, value: int, *, buying: bool = False) -> Fraction | None:
        """The attempts that the next grade takes on average, unless it never comes."""
        return self.odds(value, buying=buying).mean_attempts(self.next_grade(value) - value)

    @abstractmethod
    def goals(self) -> list[Goal]:
        """The rows of the pace chart."""

    def alternatives(self) -> dict[str, Way]:
        """Other ways to play, for the pace chart to compare."""
        return {"twice": Way(_("Rolling twice as often"), self, times_the_rolls=2)}

    def effects(self) -> dict[str, str]:
        """What each house rule does, in figures worked out for this campaign's own dice."""
        return {
            "announce_sealed": _(
                "Off, players see nothing of a sealed or hidden roll until you reveal it."
            ),
            "show_odds": _(
                "Off, players see no chance or average anywhere. You still see all of them."
            ),
        }
