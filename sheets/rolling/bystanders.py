"""Most writes are one roll, which changes nothing on the other sheets that are open.

The process that made a roll remembers it for a moment, so that those sheets need not be drawn
again. A revision that is not remembered here, for whatever reason, redraws every page.
"""

from functools import partial

from django.core.cache import cache
from django.db import transaction

from campaign.models import Seat
from campaign.writes import Write
from sheets.models import Character, Entry

SECONDS = 10  # too short for a restore to have given the revision another meaning
MOST_BEHIND = 20


def _key(campaign: int, revision: int) -> str:
    return f"roll-{campaign}-{revision}"


def remember(write: Write, entry: Entry, character: Character) -> None:
    """For a write that does nothing but roll, in a game session that was under way.

    The start of one changes what every player may undo.
    """
    campaign = write.campaign
    if entry.number == campaign.last_entry:  # or else it has ended a course too
        concerned = (character.pk, {write.seat.pk, character.seat_id})
        key = _key(campaign.pk, campaign.revision + 1)
        transaction.on_commit(partial(cache.set, key, concerned, SECONDS))


def is_unchanged(seat: Seat, sheet: int, since: int) -> bool:
    """Whether all that has happened since a revision is other people's rolls on other sheets."""
    missed = range(since + 1, seat.campaign.revision + 1)
    if not 0 < len(missed) <= MOST_BEHIND:
        return False
    rolls = cache.get_many([_key(seat.campaign_id, revision) for revision in missed]).values()
    return len(rolls) == len(missed) and not any(
        character == sheet or seat.pk in seats for character, seats in rolls
    )
