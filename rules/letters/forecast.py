"""The exact odds of an attempt in Letters, and the rows of its pace chart."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from rules.forecast import Forecast, Goal, Way
from rules.language import gettext as _
from rules.odds import Odds, totals

if TYPE_CHECKING:
    from rules.letters import Letters


@dataclass(frozen=True)
class LettersForecast(Forecast):
    rules: "Letters"
    buying: bool = False  # for a Thief who pays for another roll after every success (L6)

    def odds(self, value: int) -> Odds:
        return _odds(self.rules, value, buying=self.buying)

    def goals(self) -> list[Goal]:
        grades = self.rules.grades_around(self.rules.untrained, self.rules.top)
        return [self.goal(value, end) for value, end in pairwise(grades)]

    def alternatives(self) -> dict[str, Way]:
        if on := self.rules.house.max_on_attempt:
            label = _("A maximum on the attempt writes no letter")
        else:
            label = _("A maximum on the attempt also writes a letter")
        buying = replace(self, buying=True)
        return {
            "max_on_attempt": Way(label, self.rules.with_house(max_on_attempt=not on).forecast),
            "buy_rolls": Way(_("A Thief buys a roll after every success"), buying),
        } | super().alternatives()


@lru_cache(maxsize=1024)
def _odds(rules: "Letters", value: int, *, buying: bool) -> Odds:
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
