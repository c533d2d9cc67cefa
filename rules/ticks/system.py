"""In Ticks a skill's value is its number. Each point is a grade, and a roll earns only a tick."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Self

from rules.dice import Dice, DiceSource, Throw
from rules.growth import Growth
from rules.language import gettext as _
from rules.language import gettext_noop, pgettext, split
from rules.marks import Marks, Rank
from rules.notation import Target
from rules.phrases import Phrases
from rules.refusal import Refusal
from rules.system import Attempt, InUse, Starter, System
from rules.terms import Degree, Options, Terms
from rules.ticks import attempt
from rules.ticks.effects import effects
from rules.ticks.forecast import TicksForecast
from rules.ticks.house import HIGHEST, ON_A_D20, TicksHouse
from rules.ticks.phrases import TicksPhrases
from rules.ticks.training import TicksTraining

MOST_EDGE = 3
# On a d100, of the skills that `starters` names.
BASES = (20, 25, 15, 30, 5, 25, 10, 10, 20, 15, 10, 25, 20, 20, 20, 10)


@dataclass(frozen=True)
class Ticks(System):
    house: TicksHouse = TicksHouse()  # noqa: RUF009 (it is frozen)

    name = "ticks"
    title = gettext_noop("Ticks")
    attempt_rule = "K2"
    labels_are_numbers = has_bases = True

    @classmethod
    def starters(cls) -> dict[str, Starter]:
        # Translators: sixteen, in this order.
        names = pgettext(
            "skill list",
            "Aim, Brawl, Bargain, Climb, Languages, Listen, Lore, Mend Wounds, Persuade, "
            "Read People, Ride, Search, Sneak, Swim, Throw, Tinker",
        )
        bases = list(zip(split(names), BASES, strict=True))
        return {
            cls.name: Starter(
                _("Ticks on a d100"),
                _("A success ticks a skill. When the evening ends, roll over it to grow."),
                cls(),
                tuple(f"{name} {base}" for name, base in bases),
            ),
            "d20": Starter(
                _("Ticks on a d20"),
                _("A 1 or a 20 ticks a skill, which may then grow by a point, up to 18."),
                cls(ON_A_D20),
                tuple(f"{name} {4 + base // 5}" for name, base in bases),
            ),
        }

    def changed(self, settings: Mapping[str, Any], in_use: InUse) -> Self:
        if settings.get("tick_top", self.top) < min(in_use.highest, self.top):
            message = _(
                "A sheet, a mentor or the skill list is at {number}, so skills cannot stop "
                "below that. Correct it first, or stop at {number} or more."
            )
            raise Refusal(message.format(number=in_use.highest), "K5")
        return super().changed(settings, in_use)

    def effects(self) -> dict[str, str]:
        return effects(self) | super().effects()

    @property
    def growth(self) -> Growth:
        return Growth(self.die, self.house.growth_die, self.top)

    @property
    def training(self) -> TicksTraining:
        return TicksTraining(self.growth)

    @property
    def forecast(self) -> TicksForecast:
        return TicksForecast(self)

    @property
    def die(self) -> Dice:
        return Dice(1, self.house.tick_die)

    @property
    def untrained(self) -> int:
        return self.house.untrained

    @property
    def scale(self) -> object:
        return self.die

    @property
    def top(self) -> int:
        return self.house.tick_top

    @property
    def highest(self) -> int:
        """The log may have been written under a higher top."""
        return HIGHEST

    def grade_start(self, value: int) -> int:
        return value

    def next_grade(self, value: int) -> int:
        return value + 1

    @property
    def tenth(self) -> int:
        return self.die.sides // 10

    def position(self, value: int) -> Fraction:
        return Fraction(value, self.tenth)

    def grades_around(self, low: int, high: int) -> list[int]:
        """Only the round ones, which are enough for a chart or a table."""
        return list(range(low - low % self.tenth, high + self.tenth, self.tenth))

    @property
    def grades(self) -> list[int]:
        return list(range(self.tenth, min(self.top, self.die.sides) + 1, self.tenth))

    def is_one_short(self, value: int) -> bool:
        return False

    def gain(self, value: int, marks: int) -> int:
        """A roll earns a tick, and only growth raises the number."""
        return value

    def take_back(self, value: int, before: int, after: int) -> int:
        return min(max(value + before - after, 0), self.top)

    @property
    def options(self) -> Options:
        degrees = (Degree.HARD, Degree.EXTREME) if self.house.degrees else ()
        step = 10 if self.die.sides == attempt.PERCENTILE else 1
        return Options(self.die.sides, step, MOST_EDGE, degrees, self.die.sides)

    def on(self, terms: Terms) -> Self:
        edge = min(max(terms.edge, -MOST_EDGE), MOST_EDGE)
        return replace(self, terms=terms._replace(edge=edge))

    def attempt(
        self, value: int, dice: DiceSource, *, skill: str, modifier: int = 0, practice: bool = False
    ) -> Attempt:
        sides, (edge, needs) = self.die.sides, self.terms
        results = attempt.results(sides, edge, dice, skill)
        results.remove(face := min(results) if edge > 0 else max(results))
        degree = attempt.degree(face, sides, value + modifier, needs, fine=self.house.degrees)
        success = degree not in (Degree.FAILURE, Degree.FUMBLE)
        ticks = success and edge <= 0 if self.house.tick_on == "success" else face in (1, sides)
        earned = int(ticks and value < self.top and not practice)
        return Attempt(Throw(self.die, (face,)), None, success, earned, degree, tuple(results))

    def target(self, value: int, modifier: int = 0) -> Target:
        most = attempt.highest_success(self.die.sides, value + modifier, self.terms.needs)
        return Target(number=most, under=True)

    def chance(self, value: int, modifier: int = 0) -> Fraction:
        return self._at_most(self.target(value, modifier).number)

    def expected(self, value: int, modifier: int = 0) -> Fraction:
        if self.house.tick_on == "success":
            ticks = self.chance(value, modifier) * (self.terms.edge <= 0)
        else:
            ticks = self._at_most(1) + 1 - self._at_most(self.die.sides - 1)
        return ticks * (value < self.top)

    def _at_most(self, face: int) -> Fraction:
        return attempt.at_most(face, self.die.sides, self.terms.edge)

    def is_lucky(self, throw: Throw) -> bool:
        return throw.total == 1

    def lucky_roll(self, value: int) -> tuple[list[int], int]:
        return [value * 2 // 3 if self.house.tick_on == "success" else 1], 0

    def label(self, value: int) -> str:
        return str(value)

    @property
    def sample(self) -> int:
        return min(self.die.sides * 9 // 20, self.top - 1)

    def parse(self, text: str) -> int:
        if not (match := re.fullmatch(r"(\d{1,4})(?:[.,]0+)?\s*[%％]?\s*\*?", text.strip())):
            message = _("“{text}” is not a skill’s number. {advice}")
            advice = self.phrases.how_to_write
            raise Refusal(message.format(text=text.strip()[:40], advice=advice), "K1")
        if (value := int(match[1])) > self.top:
            message = _("Skills here stop at {top}, so none can be {number}.")
            raise Refusal(message.format(top=self.top, number=value), "K5")
        return value

    def rank(self, value: int) -> Rank:
        return str(value)

    def grade_marks(self, value: int) -> list[str]:
        return []

    def between(self, low: int, high: int) -> Marks:
        return Marks(points=high - low)

    def dice(self, value: int) -> Dice:
        return self.die

    def to_roll(self, value: int) -> str:
        return f"≤{value}"

    def to_go(self, value: int) -> str:
        if value >= self.top:
            return _("As high as a skill goes")
        return _("A tick grows it on {number}+").format(number=self.growth.needs(value))

    def drawing(self, value: int) -> dict[str, object]:
        shares = [value // share for share in reversed(attempt.SHARES.values())]
        return {"grade": self.grade(value), "shares": shares if self.house.degrees else []}

    @property
    def phrases(self) -> Phrases:
        return TicksPhrases(self)
