"""How many game sessions it takes to grow by rolling alone."""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from rules.odds import Odds

if TYPE_CHECKING:
    from rules.system import System


class Pace(NamedTuple):
    """Game sessions needed by the luckiest tenth, by half, and by all but the unluckiest tenth."""

    quick: int
    median: int
    slow: int


@lru_cache(maxsize=1024)
def _attempts(each: Odds, marks: int) -> list[int | None]:
    return [each.attempts_within(marks, share) for share in (0.1, 0.5, 0.9)]


def pace(each: Odds, marks: int, rolls_per_session: float) -> Pace | None:
    attempts = [n for n in _attempts(each, marks) if n is not None]
    sessions = [ceil(round(n / rolls_per_session, 9)) for n in attempts]
    return Pace(*sessions) if len(sessions) == len(Pace._fields) else None


class Goal(NamedTuple):
    """From a value to the next grade, or to the top at that value's odds."""

    label: str
    value: int
    to_the_top: bool = False


@dataclass(frozen=True)
class Way:
    """A way of playing whose pace can be worked out."""

    label: str
    rules: "System"
    buying: bool = False
    times_the_rolls: int = 1

    def pace(self, goal: Goal, rolls_per_session: float) -> Pace | None:
        end = self.rules.top if goal.to_the_top else self.rules.next_grade(goal.value)
        each = self.rules.odds(goal.value, buying=self.buying)
        return pace(each, end - goal.value, rolls_per_session * self.times_the_rolls)
