"""Most writes are one roll, which changes one line on the other sheets that are open.

The process that made a roll remembers it for a moment, so that those sheets need not be drawn
again. A revision that is not remembered here, for whatever reason, redraws every page.
"""

from functools import partial
from typing import NamedTuple

from django.core.cache import cache
from django.db import transaction

from campaign.models import Seat
from campaign.writes import Write
from sheets.log.events import event_of
from sheets.models import Character, Entry

SECONDS = 10  # too short for a restore to have given the revision another meaning
MOST_BEHIND = 20


class Roll(NamedTuple):
    character: int
    seats: set[int | None]  # whose other sheets it may change
    earned_a_grade: bool


def _key(campaign: int, revision: int) -> str:
    return f"roll-{campaign}-{revision}"


def remember(write: Write, entry: Entry, character: Character) -> None:
    """For a write that does nothing but roll, in a game session that was under way.

    The start of one changes what every player may undo.
    """
    campaign = write.campaign
    if entry.number == campaign.last_entry:  # or else it has ended a course too
        seats = {write.seat.pk, character.seat_id, character.lent_to_id}
        roll = Roll(character.pk, seats, event_of(entry).is_milestone)
        key = _key(campaign.pk, campaign.revision + 1)
        transaction.on_commit(partial(cache.set, key, roll, SECONDS))


def only_rolls(seat: Seat, sheet: int, since: int) -> list[Roll]:
    """What has happened since a revision, if it is all other people's rolls on other sheets."""
    missed = range(since + 1, seat.campaign.revision + 1)
    if not 0 < len(missed) <= MOST_BEHIND:
        return []
    rolls = cache.get_many([_key(seat.campaign_id, revision) for revision in missed]).values()
    concerned = any(roll.character == sheet or seat.pk in roll.seats for roll in rolls)
    return list(rolls) if len(rolls) == len(missed) and not concerned else []
