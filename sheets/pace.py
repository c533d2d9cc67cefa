"""The pace chart: how many game sessions the next rating or pip takes."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count

from campaign.models import Campaign
from rules.effects import changed
from rules.house import SWITCHES
from rules.letters import Letters
from rules.odds import Pace, odds, pace
from rules.pips import Pips
from sheets.log.figures import counted_rolls

USUAL_ROLLS = 3.0
RECENT_SESSIONS = 10


@dataclass(frozen=True)
class Way:
    """A way of playing whose pace can be worked out."""

    label: str
    rules: Letters | Pips
    buying: bool = False
    times_the_rolls: int = 1

    def pace(self, value: int, marks: int | None, rolls: float) -> Pace | None:
        each = odds(self.rules, value, buying=self.buying)
        return pace(each, marks or self.rules.top, rolls * self.times_the_rolls)


def alternatives(rules: Letters | Pips) -> dict[str, Way]:
    if isinstance(rules, Letters):
        on = rules.house.max_on_attempt
        label = f"A maximum on the attempt {'writes no' if on else 'also writes a'} letter"
        ways = {
            "max_on_attempt": Way(label, changed(rules, max_on_attempt=not on)),
            "buy_rolls": Way("A Thief buys a roll after every success", rules, buying=True),
        }
    else:
        ways = {
            f"base_{base}": Way(f"Skills start with {label}", changed(rules, base_pips=base))
            for base, label in SWITCHES["base_pips"].choices.items()
            if base != rules.house.base_pips
        }
    return ways | {"twice": Way("Rolling twice as often", rules, times_the_rolls=2)}


def own_average(campaign: Campaign) -> float | None:
    """In recent game sessions, how often a character rolled each skill that it rolled at all."""
    sessions = list(campaign.game_sessions.order_by("-number")[:RECENT_SESSIONS])
    if not sessions:
        return None
    rolls = counted_rolls(campaign).filter(number__gte=sessions[-1].first_entry)
    each = list(rolls.values("character", "skill").annotate(n=Count("pk")).values_list("n"))
    return max(round(sum(n for (n,) in each) / len(each) / len(sessions), 1), 0.1) if each else None


class Bar(NamedTuple):
    pace: Pace | None
    # Percentages of the chart's width.
    left: float = 0
    middle: float = 0
    width: float = 0


def chart(rules: Letters | Pips, other: Way, rolls: float) -> list[tuple[str, list[Bar]]]:
    step = rules.marks_per_grade
    goals: list[tuple[str, int, int | None]]
    if isinstance(rules, Letters):
        starts = range(rules.untrained, rules.top, step)
        goals = [(f"{rules.grade(v)} to {rules.grade(v + step)}", v, step) for v in starts]
    else:
        goals = [("The next pip", 0, step), ("Twelve pips, by tallies alone", 0, None)]
    ways = (Way("", rules), other)
    return [(goal, bars([way.pace(v, marks, rolls) for way in ways])) for goal, v, marks in goals]


def bars(paces: list[Pace | None]) -> list[Bar]:
    """To a scale of their own: the last rating can take ten times as long as the others."""
    scale = 96 / max((each.slow for each in paces if each), default=1)

    def bar(found: Pace) -> Bar:
        shares = (found.quick, found.median, found.slow - found.quick)
        return Bar(found, *(round(share * scale, 1) for share in shares))

    return [bar(each) if each else Bar(None) for each in paces]
