"""Deleting a campaign. It is gone for everybody at once, and its rows are purged later."""

import time
from datetime import UTC, datetime

from django.db import transaction
from django.db.models import Model, QuerySet
from django.utils import timezone

from campaign.access import require_owner
from campaign.accounts.hosting import KEPT_FOR
from campaign.models import Campaign, Receipt, Seat
from campaign.seats.signals import shut_out
from campaign.writes import begin_write

LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)  # so that no clock brings half a campaign back
ENTRIES_AT_A_TIME = 500
RECEIPTS_AT_A_TIME = 500
SHEETS_AT_A_TIME = 20


def delete_campaign(seat: Seat) -> None:
    """The host can bring it back for a while."""
    with begin_write(seat) as write:
        require_owner(write.seat)
        write.campaign.deleted_at = write.now
        write.campaign.save(update_fields=["deleted_at"])
        shut_out.send(Seat, seats=write.campaign.seats.all())


def purge_expired() -> None:
    """It also finishes a purge that was cut short."""
    expired = Campaign.with_deleted.filter(deleted_at__lte=timezone.now() - KEPT_FOR)
    expired.update(deleted_at=LONG_AGO)
    for campaign in expired:
        _purge(campaign)


def _purge(campaign: Campaign) -> None:
    # Newest first, since an entry takes with it the later ones that refer to it.
    _delete_in_parts(campaign.entries.order_by("-number"), ENTRIES_AT_A_TIME)
    _delete_in_parts(Receipt.objects.filter(seat__campaign=campaign), RECEIPTS_AT_A_TIME)
    _delete_in_parts(campaign.characters.all(), SHEETS_AT_A_TIME)
    _delete_in_parts(campaign.mentors.all(), SHEETS_AT_A_TIME)
    _delete_in_parts(Campaign.with_deleted.filter(pk=campaign.pk), 1)


def _delete_in_parts(rows: QuerySet[Model], size: int) -> None:
    """SQLite has one lock and no queue for it, so leave it free for as long as it was held."""
    while part := list(rows.values_list("pk", flat=True)[:size]):
        began = time.monotonic()
        with transaction.atomic():
            rows.filter(pk__in=part).delete()
        time.sleep(time.monotonic() - began)
