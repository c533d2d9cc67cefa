"""The exact odds of an attempt in Letters."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any

from rules.odds import Odds, totals

if TYPE_CHECKING:
    from rules.letters import Letters


@lru_cache(maxsize=1024)
def odds(rules: "Letters", value: int, *, buying: bool) -> Odds:
    die = totals(rules.dice(value))
    most = die.max_outcome()
    improvements = (1 + buying) @ die.map(lambda total: int(total == most))

    def letters(total: int) -> Any:
        if total < rules.house.target or value >= rules.top:
            return 0
        return improvements + int(rules.house.max_on_attempt and total == most)

    earned = die.map(letters)
    earns = tuple(earned.probability(n) for n in range(earned.max_outcome() + 1))
    return Odds(die.probability(">=", rules.house.target), die.probability(most), earns)
