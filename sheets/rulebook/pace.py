"""The pace chart: how many game sessions the next rating or pip takes."""

from statistics import fmean
from typing import NamedTuple

from django.db.models import Count

from campaign.models import Campaign
from rules.forecast import Forecast, Goal, Way
from rules.pace import Pace

USUAL_ROLLS = 3.0
RECENT_SESSIONS = 10


def own_average(campaign: Campaign) -> float | None:
    """In recent game sessions, how often a character rolled each skill that it rolled at all."""
    sessions = list(campaign.game_sessions.order_by("-number")[:RECENT_SESSIONS])
    if not sessions:
        return None
    rolls = campaign.entries.standing().attempts().filter(number__gte=sessions[-1].first_entry)
    counts = [row["n"] for row in rolls.values("character", "skill").annotate(n=Count("pk"))]
    return max(round(fmean(counts) / len(sessions), 1), 0.1) if counts else None


class Bar(NamedTuple):
    pace: Pace | None
    # Percentages of the chart's width.
    left: float = 0
    middle: float = 0
    width: float = 0


def chart(
    forecast: Forecast, other: Way, rolls: float, goals: list[Goal]
) -> list[tuple[str, list[Bar]]]:
    ways = (Way("", forecast), other)
    return [(goal.label, bars([way.pace(goal, rolls) for way in ways])) for goal in goals]


def bars(paces: list[Pace | None]) -> list[Bar]:
    """To a scale of their own: the last rating can take ten times as long as the others."""
    scale = 96 / max((each.slow for each in paces if each), default=1)

    def bar(found: Pace) -> Bar:
        shares = (found.quick, found.median, found.slow - found.quick)
        return Bar(found, *(round(share * scale, 1) for share in shares))

    return [bar(each) if each else Bar(None) for each in paces]
