"""In Pips a skill's value is what it has earned, in tallies. The base is kept apart (P2)."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, Self

from rules.creation import Creation
from rules.dice import Dice, DiceSource, Throw
from rules.language import gettext as _
from rules.language import gettext_noop, ngettext
from rules.marks import Marks, Rank
from rules.notation import Target
from rules.phrases import Phrases
from rules.pips.creation import PipsStart
from rules.pips.effects import effects
from rules.pips.forecast import PipsForecast
from rules.pips.house import IN_SIX, PipsHouse
from rules.pips.levels import PipsLevels
from rules.pips.notation import parse
from rules.pips.phrases import PipsPhrases
from rules.refusal import Refusal
from rules.system import Attempt, InUse, Starter, System


@dataclass(frozen=True)
class Pips(System):
    house: PipsHouse = PipsHouse()  # noqa: RUF009 (it is frozen)

    name = "pips"
    title = gettext_noop("Pips")
    attempt_rule = "P1"
    labels_are_numbers = has_levels = True

    @classmethod
    def starters(cls) -> dict[str, Starter]:
        return {
            cls.name: Starter(_(cls.title), _("Natural 1s fill a row of twelve circles."), cls()),
            "six": Starter(
                _("Skills in six"),
                _("Everyone has 1 in 6. Only a specialist places pips, and use earns nothing."),
                cls(IN_SIX),
            ),
        }

    def changed(self, settings: Mapping[str, Any], in_use: InUse) -> Self:
        if in_use.slots and settings.get("scoundrel", self.house.scoundrel) != self.house.scoundrel:
            raise Refusal(
                _(
                    "A character has Scoundrel slots already, so what a slot buys cannot change. "
                    "Put this back as it was."
                ),
                "B8",
            )
        return super().changed(settings, in_use)

    def effects(self) -> dict[str, str]:
        return effects(self) | super().effects()

    @property
    def creation(self) -> Creation:
        return Creation(partial(PipsStart, rules=self))

    @cached_property
    def levels(self) -> PipsLevels:
        return PipsLevels(self)

    @property
    def forecast(self) -> PipsForecast:
        return PipsForecast(self)

    @property
    def die(self) -> Dice:
        return Dice(1, self.circles)

    @property
    def circles(self) -> int:
        return self.house.pip_die

    @property
    def per_pip(self) -> int:
        return self.house.tallies_per_pip

    @property
    def grows_by_use(self) -> bool:
        return self.house.tallies

    @property
    def untrained(self) -> int:
        return 0

    @property
    def scale(self) -> object:
        return self.circles, self.per_pip

    @property
    def top(self) -> int:
        return self.per_pip * (self.circles - self.house.base_pips)

    @property
    def highest(self) -> int:
        """Over the top, since a value may have been earned under a lower base."""
        return self.per_pip * self.circles - 1

    def grade_start(self, value: int) -> int:
        return value - value % self.per_pip

    def next_grade(self, value: int) -> int:
        return self.grade_start(value) + self.per_pip

    def position(self, value: int) -> Fraction:
        return Fraction(value, self.per_pip)

    def pips(self, value: int) -> int:
        return min(self.house.base_pips + value // self.per_pip, self.circles)

    def tallies(self, value: int) -> int:
        return value % self.per_pip if value < self.top else 0

    def in_tallies(self, marks: Marks) -> int:
        return self.per_pip * marks.pips + marks.tallies

    def take_back(self, value: int, before: int, after: int) -> int:
        # A full skill may hold tallies that it does not show, or more under an earlier base.
        return min(max(value + before - after, 0), max(self.top + self.per_pip - 1, before, value))

    def attempt(
        self, value: int, dice: DiceSource, *, skill: str, modifier: int = 0, practice: bool = False
    ) -> Attempt:
        first, second = dice.throw(self.die, skill), None
        success = first.total <= self.pips(value) + modifier
        if success and first.is_maximum and self.house.double_twelve:
            again = _("A {die}! Roll again for {skill}").format(die=self.circles, skill=skill)
            second = dice.throw(self.die, again)
            success = not second.is_maximum
        earned = int(self.is_lucky(first) and value < self.top and not practice)
        return Attempt(first, second, success, earned)

    def target(self, value: int, modifier: int = 0) -> Target:
        return Target(number=self.pips(value) + modifier, under=True)

    def chance(self, value: int, modifier: int = 0) -> Fraction:
        chance = 1 - self.die.chance_of(self.pips(value) + modifier + 1)
        return chance - self.die.chance_of_maximum**2 * (chance == 1 and self.house.double_twelve)

    def expected(self, value: int, modifier: int = 0) -> Fraction:
        return Fraction(self.house.tallies and value < self.top, self.circles)

    def is_lucky(self, throw: Throw) -> bool:
        return self.house.tallies and throw.total == 1

    def lucky_roll(self, value: int) -> tuple[list[int], int]:
        return [1 if self.house.tallies else self.pips(value)], 0

    def label(self, value: int) -> str:
        tallies = self.tallies(value)
        return f"{self.pips(value)}+{tallies}" if tallies else str(self.pips(value))

    def parse(self, text: str) -> int:
        return parse(self, text)

    def rank(self, value: int) -> Rank:
        return self.pips(value)

    def grade_marks(self, value: int) -> list[str]:
        return [""] * self.pips(value)

    def between(self, low: int, high: int) -> Marks:
        pips, tallies = divmod(high - low, self.per_pip)
        return Marks(pips=pips, tallies=tallies)

    def dice(self, value: int) -> Dice:
        return self.die

    def to_roll(self, value: int) -> str:
        return f"≤ {self.pips(value)}"

    def to_go(self, value: int) -> str:
        if value >= self.top:
            return _("All {most} pips").format(most=self.circles)
        if not self.house.tallies:
            return _("Pips come with levels")
        count = self.next_grade(value) - value
        message = ngettext("{count} more tally to a pip", "{count} more tallies to a pip", count)
        return message.format(count=count)

    def drawing(self, value: int) -> dict[str, object]:
        pips, tallies = self.pips(value), self.tallies(value)
        group = next(size for size in (5, 4, 3) if self.circles % size == 0)
        counting = tallies or (self.house.tallies and self.per_pip > 1 and value < self.top)
        return {
            "grade": self.grade(value),
            "to_go": self.to_go(value),
            "pips": pips,
            "tallies": tallies,
            "circles": [
                [n < pips for n in range(at, at + group)] for at in range(0, self.circles, group)
            ],
            "strokes": [n < tallies for n in range(self.per_pip)] if counting else [],
        }

    @property
    def phrases(self) -> Phrases:
        return PipsPhrases(self)
