"""A campaign that is made, or purged, in many short transactions. Nobody sees half of one.

It counts as deleted meanwhile, and too long ago for any clock to bring it back. While it is being
made, `deleted_at` is the time of its latest step less `AGES`, which tells whether it was given up.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta

from django.db import Error
from django.db.models import Model, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.models import Campaign, Receipt
from campaign.writing.turns import turn
from rules.refusal import Refusal
from sheets.models import Effect, Entry, SheetSkill

LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)  # of one that is being purged
AGES = timedelta(days=365_000)
GIVEN_UP_AFTER = timedelta(hours=1)

# How many go in one transaction.
SMALL_ROWS = 5000
LARGE_ROWS = 200
SHEETS = 20


@contextmanager
def making(campaign: Campaign) -> Iterator[Campaign]:
    """Saves a new campaign, hidden. It is purged again unless the block calls `finish`."""
    campaign.deleted_at = timezone.now() - AGES
    campaign.save()
    try:
        yield campaign
    finally:
        with suppress(Error):  # the daily purge sees to it then, as it does after a kill
            if _being_made().filter(pk=campaign.pk).update(deleted_at=LONG_AGO):
                purge(campaign)


@contextmanager
def step(campaign: Campaign) -> Iterator[None]:
    """One transaction in the making of a campaign."""
    with turn():
        _mark(campaign, timezone.now() - AGES)
        yield


def finish(campaign: Campaign) -> None:
    _mark(campaign, None)


def under_way() -> QuerySet[Campaign]:
    return _being_made().filter(deleted_at__gt=timezone.now() - AGES - GIVEN_UP_AFTER)


def _being_made() -> QuerySet[Campaign]:
    return Campaign.with_deleted.filter(deleted_at__lt=LONG_AGO)


def _mark(campaign: Campaign, deleted_at: datetime | None) -> None:
    if not _being_made().filter(pk=campaign.pk).update(deleted_at=deleted_at):
        raise Refusal(_("That stood still for too long, so nothing was saved. Try again."))
    campaign.deleted_at = deleted_at


def purge(campaign: Campaign) -> None:
    _delete_in_parts(Effect.objects.filter(character__campaign=campaign), SMALL_ROWS)
    _delete_in_parts(SheetSkill.objects.filter(character__campaign=campaign), SMALL_ROWS)
    _delete_in_parts(Receipt.objects.filter(seat__campaign=campaign), SMALL_ROWS)
    # Newest first, since an entry takes with it the later ones that refer to it.
    _delete_in_parts(Entry.with_secrets.filter(campaign=campaign).order_by("-number"), LARGE_ROWS)
    _delete_in_parts(campaign.game_sessions.all(), LARGE_ROWS)
    _delete_in_parts(campaign.characters.all(), SHEETS)
    _delete_in_parts(campaign.mentors.all(), SHEETS)
    _delete_in_parts(Campaign.with_deleted.filter(pk=campaign.pk), 1)


def _delete_in_parts(rows: QuerySet[Model], size: int) -> None:
    while part := list(rows.values_list("pk", flat=True)[:size]):
        with turn():
            rows.model._base_manager.filter(pk__in=part).delete()
