"""Every change to a campaign is made in a turn: lock it, act, raise its revision."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaign import live
from campaign.models import Campaign, Seat
from rules.dice import DiceSource, RandomDice


@dataclass(frozen=True)
class Turn:
    """Proof that the campaign is locked. Fetch what an action changes after taking it."""

    seat: Seat
    dice: DiceSource
    now: datetime

    @property
    def campaign(self) -> Campaign:
        return self.seat.campaign


@contextmanager
def take_turn(
    who: Seat | QuerySet[Seat], dice: DiceSource | None = None, now: datetime | None = None
) -> Iterator[Turn]:
    """All that happens in the block is saved together, or, if it raises, none of it."""
    seats = Seat.objects.filter(pk=who.pk) if isinstance(who, Seat) else who
    with transaction.atomic():
        # SQLite has no row locks: there the transaction itself is the lock.
        # After a wait PostgreSQL rereads only the rows it locks, so the seat is locked too, second.
        locked = seats.select_for_update(of=["campaign", "self"], no_key=True)
        seat = locked.select_related("campaign").get()
        turn = Turn(seat, dice or RandomDice(), now or timezone.now())
        yield turn
        turn.dice.finish()
        turn.campaign.revision += 1
        Campaign.objects.filter(pk=turn.campaign.pk).update(
            revision=turn.campaign.revision,
            last_entry=turn.campaign.last_entry,
            playing_until=turn.campaign.playing_until,
        )
        transaction.on_commit(live.watcher.wake)
