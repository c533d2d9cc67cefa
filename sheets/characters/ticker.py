"""The line on a sheet that says what last happened to somebody else."""

from campaign.models import Seat
from sheets.log import lines
from sheets.log.events import kinds

_ALSO_TOLD = ("counter", "gift", "level", "status")


def about_others(seat: Seat, character_id: int) -> lines.Line | None:
    """The latest roll, week, level, wound or reward that is not this character's alone."""
    # By exclusion, so that the database walks back from the end of the log and sorts nothing.
    untold = kinds(lambda e: not (e.is_result or e.is_earned or e.kind in _ALSO_TOLD))
    entries = seat.campaign.entries.exclude(kind__in=untold).exclude(character=character_id)
    rows = lines.columns(entries.order_by("-number"), gm=False)[:1]
    return next((lines.Line.from_row(seat, row) for row in rows), None)
