"""The line on a sheet that says what last happened to somebody else."""

from campaign.models import Campaign, Seat
from sheets.log import lines
from sheets.log.events import kinds

_ALSO_TOLD = ("clock", "counter", "gift", "level", "status")


def about_others(campaign: Campaign, character_id: int) -> lines.Line | None:
    """The latest roll, week, level, wound, reward or move of the clock that is not their own."""
    untold = kinds(lambda e: not (e.is_result or e.is_earned or e.kind in _ALSO_TOLD))
    return lines.newest(
        lines.tail(Seat.onlooker(campaign)),
        lambda line: line.kind not in untold and line.character_id != character_id,
        # By exclusion, so that the database walks back from the end of the log and sorts nothing.
        lambda: campaign.entries.exclude(kind__in=untold).exclude(character=character_id),
    )
