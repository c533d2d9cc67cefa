"""Every change to a campaign is made in a turn: lock it, act, raise its revision."""

from collections.abc import Callable, Iterator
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


def locking(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    """Lock the campaign of some seats. On SQLite the transaction itself is the lock.

    After a wait PostgreSQL rereads only the rows it locks, so the seat is locked too, second.
    """
    return seats.select_related("campaign").select_for_update(of=["campaign", "self"], no_key=True)


@contextmanager
def take_turn(
    who: Seat | Callable[[], Seat], dice: DiceSource | None = None, now: datetime | None = None
) -> Iterator[Turn]:
    """All that happens in the block is saved together, or, if it raises, none of it.

    `who` is a seat, or a function that fetches one through `locking`.
    """
    with transaction.atomic():
        seat = locking(Seat.objects.all()).get(pk=who.pk) if isinstance(who, Seat) else who()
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
