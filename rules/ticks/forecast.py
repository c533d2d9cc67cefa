"""How many game sessions a number takes to reach, if growth is opened after each."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from rules.forecast import Forecast, Goal, Way
from rules.language import gettext as _
from rules.odds import Odds
from rules.pace import SHARES, Pace

if TYPE_CHECKING:
    from rules.ticks import Ticks

MOST_SESSIONS = 1_000


@dataclass(frozen=True)
class TicksForecast(Forecast):
    rules: "Ticks"

    takes_any_goal = True

    def odds(self, value: int) -> Odds:
        tick = self.rules.expected(value)
        return Odds(self.rules.chance(value), self.rules.die.chance_of_maximum, (1 - tick, tick))

    def goals(self) -> list[Goal]:
        rules = self.rules
        marks = sorted({min(rules.die.sides * tenths // 10, rules.top) for tenths in (3, 5, 7, 9)})
        return [self.goal(value, end) for value, end in pairwise(marks)]

    def pace(self, goal: Goal, rolls: float) -> Pace | None:
        return _sessions(self.rules, goal.value, goal.end, rolls)

    def alternatives(self) -> dict[str, Way]:
        house = self.rules.house
        other = "extremes" if house.tick_on == "success" else "success"
        label = _("{rule}: {setting}").format(
            rule=house.label_of("tick_on"), setting=house.worded("tick_on", other)
        )
        ticking = Way(label, self.rules.with_house(tick_on=other).forecast)
        return super().alternatives() | {"tick_on": ticking}


@lru_cache(maxsize=256)
def _sessions(rules: "Ticks", start: int, end: int, rolls: float) -> Pace | None:
    growth, found = rules.growth, list[int]()
    # 2.5 rolls are two in half of the game sessions, and three in the others.
    whole, part = divmod(rolls, 1)
    misses = {value: 1 - float(rules.expected(value)) for value in range(start, end)}
    grows = {
        value: (1 - miss**whole * (1 - part + part * miss)) * float(growth.chance(value))
        for value, miss in misses.items()
    }
    short = {start: 1.0}  # the chance of each number below the end
    for sessions in range(1, MOST_SESSIONS + 1):
        before, short = short, dict.fromkeys(grows, 0.0)
        for value, chance in before.items():
            short[value] += chance * (1 - grows[value])
            for after in range(value + 1, min(value + growth.gain + 1, end)):
                short[after] += chance * grows[value] / growth.gain
        reached = round(1 - sum(short.values()), 9)
        found += [sessions for share in SHARES[len(found) :] if reached >= share]
        if len(found) == len(SHARES):
            return Pace(*found)
    return None
