"""Most writes are one roll, which changes a line or two on the pages that are open.

The process that made a roll remembers it, so that a page which has missed only rolls is sent just
those parts. A revision that is not remembered here, for whatever reason, redraws the whole page.
"""

from functools import partial
from typing import NamedTuple

from django.core.cache import cache
from django.db import transaction

from campaign import revisions
from campaign.models import Seat
from campaign.writes import Write
from sheets.log import lines
from sheets.models import Character, Effect, Entry
from sheets.rolling.queries import SEALED
from sheets.skills.queries import Row

MOST_BEHIND = 20


class Roll(NamedTuple):
    entry: lines.Row
    skill: Row | None  # as it left it
    seats: set[int | None]  # whose other sheets it may change
    is_alone: bool  # with no note, and in answer to no call

    def line(self, seat: Seat) -> lines.Line:
        return lines.Line.from_row(seat, self.entry)

    def concerns(self, seat: Seat, sheet: int) -> bool:
        return self.entry["character_id"] == sheet or seat.pk in self.seats

    def is_own(self, seat: Seat, sheet: int) -> bool:
        return (self.entry["seat_id"], self.entry["character_id"]) == (seat.pk, sheet)


def remember(
    write: Write, entry: Entry, character: Character, skill: Row | None, note: str
) -> None:
    """For a write that does nothing but roll, in a game session that was under way.

    The start of one changes what every player may undo.
    """
    campaign = write.campaign
    ended_a_course = entry.number != campaign.last_entry
    if not (ended_a_course or entry.kind in SEALED):
        seats = {write.seat.pk, character.seat_id, character.lent_to_id}
        roll = Roll(lines.row_of(entry), skill, seats, not (note or entry.call_id))
        key = revisions.key("roll", campaign, campaign.revision + 1)
        transaction.on_commit(partial(cache.set, key, roll, revisions.SECONDS))


def only_rolls(seat: Seat, since: int) -> list[Roll]:
    """What has happened since a revision, oldest first, if it is all open rolls."""
    missed = range(since + 1, seat.campaign.revision + 1)
    if not 0 < len(missed) <= MOST_BEHIND:
        return []
    keys = [revisions.key("roll", seat.campaign, revision) for revision in missed]
    rolls = cache.get_many(keys)
    return [rolls[key] for key in keys] if len(rolls) == len(keys) else []


def changed_nothing(rolls: list[Roll]) -> bool:
    """They earned no mark, and brought no new skill."""
    effects = Effect.objects.filter(entry__in=[roll.entry["pk"] for roll in rolls])
    return all(roll.is_alone for roll in rolls) and not effects.exists()
