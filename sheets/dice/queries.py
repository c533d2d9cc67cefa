from typing import Any

from campaign.models import Seat
from sheets.models import Character


def panel(seat: Seat, character: Character | None) -> dict[str, Any]:
    return {}
