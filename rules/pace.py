"""How many game sessions it takes to grow by rolling alone."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from rules.odds import Odds

SHARES = (0.1, 0.5, 0.9)


class Pace(NamedTuple):
    """Game sessions needed by the luckiest tenth, by half, and by all but the unluckiest tenth."""

    quick: int
    median: int
    slow: int


@lru_cache(maxsize=1024)
def _attempts(each: Odds, marks: int) -> list[int | None]:
    return [each.attempts_within(marks, share) for share in SHARES]


def pace(each: Odds, marks: int, rolls_per_session: float) -> Pace | None:
    attempts = [n for n in _attempts(each, marks) if n is not None]
    sessions = [ceil(round(n / rolls_per_session, 9)) for n in attempts]
    return Pace(*sessions) if len(sessions) == len(Pace._fields) else None
