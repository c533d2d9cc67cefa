"""Every change to a campaign is an action, made in a write: lock it, act, raise its revision."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign import features
from campaign.models import Campaign, Seat
from campaign.writing import stamps
from campaign.writing.stream import watcher
from rules.dice import DiceSource, RandomDice

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


@dataclass
class Write:
    """Proof that the campaign is locked. Fetch what an action changes after beginning it."""

    seat: Seat
    dice: DiceSource
    now: datetime
    acted: bool = False  # an action has run to its end
    touched: set[str] = field(default_factory=set)
    is_narrow: bool = False  # the action under way has called `touch_only`
    logged: list[Any] = field(default_factory=list)  # entries that no feature has heard of yet

    @property
    def campaign(self) -> Campaign:
        return self.seat.campaign

    def touch(self, *parts: str) -> None:
        self.touched.update(parts)

    def touch_only(self, *parts: str) -> None:
        """This action changes no more than these, and what the log and the ledger touch for it."""
        self.is_narrow = True
        self.touch(*parts)


def locking(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    """Lock the campaign of some seats. On SQLite the transaction itself is the lock.

    After a wait PostgreSQL rereads only the rows it locks, so the seat is locked too, second.
    """
    return seats.select_related("campaign").select_for_update(of=["campaign", "self"], no_key=True)


@contextmanager
def begin_write(
    who: Seat | Callable[[], Seat], dice: DiceSource | None = None, now: datetime | None = None
) -> Iterator[Write]:
    """All that happens in the block is saved together, or, if it raises, none of it.

    `who` is a seat, or a function that fetches one through `locking`.
    """
    with transaction.atomic():
        seat = locking(Seat.objects.all()).get(pk=who.pk) if isinstance(who, Seat) else who()
        write = Write(seat, dice or RandomDice(), now or timezone.now())
        write.campaign.is_being_written = True
        yield write
        write.dice.finish()
        stamps.raise_revision(write.campaign, write.touched if write.acted else [stamps.EVERYTHING])
        write.campaign.save(update_fields=["revision", "stamps", "last_entry", "playing_until"])
        transaction.on_commit(watcher.wake)
    write.campaign.is_being_written = False


def action(
    function: Callable[Concatenate[Write, Arguments], Result],
) -> Callable[Concatenate[Write, Arguments], Result]:
    """Something that a person does. Its first lines check that they may.

    If it raises it has changed nothing, even when the caller carries on with the write.
    """

    @wraps(function)
    def run(write: Write, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        campaign = write.campaign
        _require_own(campaign, [*args, *kwargs.values()])
        before = campaign.last_entry, campaign.playing_until, write.acted
        callers = write.is_narrow, write.logged
        write.is_narrow, write.logged = False, []
        try:
            with transaction.atomic():
                result = function(write, *args, **kwargs)
                _tell_features(write)
            if not write.is_narrow:
                write.touch(stamps.EVERYTHING)
        except Exception:
            campaign.last_entry, campaign.playing_until, write.acted = before
            raise
        finally:
            write.is_narrow, write.logged = callers
        write.acted = True
        return result

    return run


def _tell_features(write: Write) -> None:
    """Only now, so that none of them sees the sheets half changed."""
    for feature in features.installed:
        if feature.after_entries:
            feature.after_entries(write, write.logged)


def _require_own(campaign: Campaign, things: Iterable[object]) -> None:
    """Being a GM counts only at one's own table."""
    for thing in things:
        if isinstance(thing, list):
            _require_own(campaign, thing)
        elif getattr(thing, "campaign_id", campaign.pk) != campaign.pk:
            raise PermissionDenied(_("That belongs to another campaign."))
