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
    """From one value to a higher one."""

    label: str
    value: int
    end: int


@dataclass(frozen=True)
class Forecast(ABC):
    rules: "System"

    takes_any_goal = False  # besides its `goals`

    @abstractmethod
    def odds(self, value: int) -> Odds: ...

    def mean_to_next(self, value: int) -> Fraction | None:
        """The attempts that the next grade takes on average, unless it never comes."""
        return self.odds(value).mean_attempts(self.rules.next_grade(value) - value)

    @abstractmethod
    def goals(self) -> list[Goal]:
        """The rows of the pace chart."""

    def goal(self, value: int, end: int) -> Goal:
        rating, following = self.rules.grade(value), self.rules.grade(end)
        return Goal(_("{rating} to {next}").format(rating=rating, next=following), value, end)

    def pace(self, goal: Goal, rolls: float) -> Pace | None:
        """With so many rolls in each game session, all at the odds that it starts with."""
        return pace(self.odds(goal.value), goal.end - goal.value, rolls)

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
        return self.forecast.pace(goal, rolls_per_session * self.times_the_rolls)
