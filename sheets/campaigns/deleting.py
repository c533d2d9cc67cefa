"""Deleting a campaign. It is gone for everybody at once, and its rows are purged later."""

from django.utils import timezone

from campaign.access import require_owner
from campaign.accounts.hosting import KEPT_FOR
from campaign.features import shut_out
from campaign.models import Campaign, Seat
from campaign.writing.writes import begin_write
from sheets import unfinished


def delete_campaign(seat: Seat) -> None:
    """The host can bring it back for a while."""
    with begin_write(seat) as write:
        require_owner(write.seat)
        write.campaign.deleted_at = write.now
        write.campaign.save(update_fields=["deleted_at"])
        shut_out(write.campaign.seats.all())


def purge_expired() -> None:
    """It also clears away what a purge, an import or a demo left when it was cut short."""
    expired = Campaign.with_deleted.filter(deleted_at__lte=timezone.now() - KEPT_FOR)
    expired.exclude(pk__in=unfinished.under_way()).update(deleted_at=unfinished.LONG_AGO)
    for campaign in Campaign.with_deleted.filter(deleted_at=unfinished.LONG_AGO):
        unfinished.purge(campaign)
