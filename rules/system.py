"""What every skill system can say. A skill is one integer, its value, which counts marks.

A mark is a letter or a tally, and enough of them make a grade: a rating or a pip. Grades need not
be equally far apart, so ask where they start. Ask what a system can do, never which one it is.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple, Self

from rules.creation import Creation
from rules.dice import Dice, DiceSource, Throw
from rules.forecast import Forecast
from rules.growth import Growth
from rules.house import HouseRules
from rules.ladder import Rung
from rules.language import gettext as _
from rules.levels import Levels
from rules.marks import Marks, Rank, named
from rules.notation import Target
from rules.phrases import Phrases
from rules.refusal import Refusal
from rules.terms import PLAIN, Degree, Options, Terms
from rules.training import Training


@dataclass(frozen=True)
class Attempt:
    """How a roll fell. `second` is the improvement roll, or a 12 rolled again."""

    first: Throw
    second: Throw | None
    success: bool
    earned: int
    degree: Degree | None = None
    set_aside: tuple[int, ...] = ()  # the results that a boon or a bane passed over


class Starter(NamedTuple):
    """Rules that a new campaign can start from."""

    title: str
    summary: str
    rules: "System"
    skills: tuple[str, ...] = ()  # with their bases, if it brings a list of its own


class InUse(NamedTuple):
    """What a campaign has that a change of house rules could give another meaning (B8)."""

    values: bool  # a character or a mentor
    slots: bool
    highest: int = 0  # of the values and bases that are stored


@dataclass(frozen=True)
class System(ABC):
    house: HouseRules = HouseRules()  # noqa: RUF009 (it is frozen)
    terms: Terms = PLAIN  # of the roll at hand: see `on`

    name: ClassVar[str]  # for storing, and for picking a template
    title: ClassVar[str]  # translated where it is shown
    attempt_rule: ClassVar[str]
    labels_are_numbers: ClassVar[bool] = False  # which a spreadsheet may turn into dates
    has_levels: ClassVar[bool] = False  # and so classes and XP
    has_bases: ClassVar[bool] = False  # a listed skill starts at a number of its own (K1)

    # House rules

    @classmethod
    @abstractmethod
    def starters(cls) -> dict[str, Starter]:
        """By the key that a form posts. The system's own name is the system as it is printed."""

    def with_house(self, **settings: Any) -> Self:
        """The same system, with some house rules changed."""
        return replace(self, house=replace(self.house, **settings))

    def changed(self, settings: Mapping[str, Any], in_use: InUse) -> Self:
        """The same for a campaign under way, where some are fixed (B8)."""
        new = self.with_house(**settings)
        if in_use.values and new.scale != self.scale:
            raise Refusal(new.phrases.scale_is_fixed, "B8")
        return new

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

    # The parts that it may lack

    @property
    def creation(self) -> Creation:
        return Creation()

    @property
    def levels(self) -> Levels:
        return Levels()

    @property
    def growth(self) -> Growth | None:
        """If it has this, what a roll earns is a tick, and skills rise only by rolls of growth."""
        return None

    @property
    def training(self) -> Training | None:
        return None

    def require_training(self) -> Training:
        if not (training := self.training):
            message = _("{system} has no training with mentors.")
            raise Refusal(message.format(system=_(self.title)))
        return training

    @property
    def forecast(self) -> Forecast | None:
        return None

    @property
    def ladder(self) -> tuple[Rung, ...]:
        """The ratings, lowest first, if grades have words and dice of their own."""
        return ()

    @property
    def rating_words(self) -> dict[str, str]:
        """The GM's word for each rating, by the word that the rules print."""
        return {}

    # The scale

    @property
    def grows_by_use(self) -> bool:
        """Whether a roll can earn anything."""
        return True

    @property
    @abstractmethod
    def untrained(self) -> int: ...

    def starts_at(self, base: int | None) -> int:
        return self.untrained if base is None else base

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
        """The values at which each grade starts or, if those are many, the round ones."""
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

    @property
    def options(self) -> Options:
        return Options()

    def on(self, terms: Terms) -> Self:
        """The rules of one roll. A system that has no edge and no degrees leaves them out."""
        return self

    @abstractmethod
    def attempt(
        self, value: int, dice: DiceSource, *, skill: str, modifier: int = 0, practice: bool = False
    ) -> Attempt: ...

    @abstractmethod
    def target(self, value: int, modifier: int = 0) -> Target:
        """What the dice of an attempt must show."""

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
    def grade_marks(self, value: int) -> list[str]:
        """Its grade as it is drawn: the letters of its word, or an empty place for each pip."""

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
