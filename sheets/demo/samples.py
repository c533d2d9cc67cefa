"""Two sample campaigns, played through the real actions with seeded dice."""

from collections.abc import Callable

from campaign.models import Account, Seat
from sheets.demo import cast
from sheets.demo.playing import Table

SALT_ROAD = cast.SALT_ROAD.name
ENTRIES = 600


def add_samples(
    gm: Account | None, entries: int = ENTRIES, progress: Callable[[int], None] | None = None
) -> tuple[Seat, Seat]:
    """Returns the seats of The Salt Road's GM and of one of its players."""
    salt_road = Table(cast.SALT_ROAD, gm)
    salt_road.play(entries, progress)
    Table(cast.BARROW_HILL, gm).play(min(entries, ENTRIES) // 3)
    return salt_road.gm, salt_road.players[0]
