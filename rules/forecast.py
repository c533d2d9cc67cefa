"""What the rulebook foretells: the odds of an attempt, and how long a grade takes."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from rules.language import gettext as _
from rules.odds import Odds
from rules.pace import Pace, pace

if TYPE_CHECKING:
    from rules.system import System


class Goal(NamedTuple):
    """From a value to the next grade, or to the top at that value's odds."""

    label: str
    value: int
    to_the_top: bool = False


@dataclass(frozen=True)
class Forecast(ABC):
    rules: "System"

    @abstractmethod
    def odds(self, value: int) -> Odds: ...

    def mean_to_next(self, value: int) -> Fraction | None:
        """The attempts that the next grade takes on average, unless it never comes."""
        return self.odds(value).mean_attempts(self.rules.next_grade(value) - value)

    @abstractmethod
    def goals(self) -> list[Goal]:
        """The rows of the pace chart."""

    def alternatives(self) -> dict[str, "Way"]:
        """Other ways to play, for the pace chart to compare."""
        return {"twice": Way(_("Rolling twice as often"), self, times_the_rolls=2)}


@dataclass(frozen=True)
class Way:
    """A way of playing whose pace can be worked out."""

    label: str
    forecast: Forecast
    times_the_rolls: int = 1

    def pace(self, goal: Goal, rolls_per_session: float) -> Pace | None:
        rules = self.forecast.rules
        end = rules.top if goal.to_the_top else rules.next_grade(goal.value)
        each = self.forecast.odds(goal.value)
        return pace(each, end - goal.value, rolls_per_session * self.times_the_rolls)
