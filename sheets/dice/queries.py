"""What the dice panel shows."""

from typing import Any

from campaign.models import Seat
from sheets.dice.events import DiceRevealed, DiceRolled, DiceSealed
from sheets.log import lines
from sheets.models import Character, Entry

SIDES = (4, 6, 8, 10, 12, 20, 100)
REACH = 1000  # entries, or a table that rolls no dice would have its whole log searched
LOOKED_AT = 12
MOST_RECENT = 4


def panel(seat: Seat, character: Character | None) -> dict[str, Any]:
    """With no character it is the GM's own, and has the latest result too. One query."""
    if not (character or seat.is_gm):
        return {}
    own = Entry.objects.filter(campaign=seat.campaign_id, character=character)
    own = own.filter(number__gt=seat.campaign.last_entry - REACH)
    own = own.filter(kind__in=[DiceRolled.kind, DiceSealed.kind, DiceRevealed.kind])
    rows = lines.columns(own.order_by("-number"), gm=seat.is_gm)[:LOOKED_AT]
    latest = [lines.Line.from_row(seat, row) for row in rows]
    events = (line.secret or line.event for line in latest)
    free = (e for e in events if isinstance(e, DiceRolled) and not e.spent)
    recent = dict.fromkeys((e.notation, e.purpose) for e in free)
    return {
        "dice_sides": SIDES,
        "recent_dice": list(recent)[:MOST_RECENT],
        "gm_result": latest[0] if latest and not character else None,
    }
