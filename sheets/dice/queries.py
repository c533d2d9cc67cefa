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
    own = Entry.visible_to(seat).of(DiceRolled, DiceSealed, DiceRevealed).order_by("-number")
    own = own.filter(character=character, number__gt=seat.campaign.last_entry - REACH)
    latest = lines.read(seat, own, LOOKED_AT)
    events = (line.secret or line.event for line in latest)
    free = (e for e in events if isinstance(e, DiceRolled) and not e.spent)
    recent = dict.fromkeys((e.notation, e.purpose) for e in free)
    return {
        "dice_sides": SIDES,
        "recent_dice": list(recent)[:MOST_RECENT],
        "gm_result": latest[0] if latest and not character else None,
    }
