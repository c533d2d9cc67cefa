"""Deleting a campaign. It is not a write, since nothing is left to keep a receipt in."""

from campaign.access import require_gm
from campaign.models import Seat

ENTRIES_AT_A_TIME = 500


def delete_campaign(seat: Seat) -> None:
    """Call it in a transaction, with the seat's campaign locked."""
    require_gm(seat)
    campaign = seat.campaign
    # In parts, newest first, or Django would gather the whole log in memory.
    for low in range(campaign.last_entry, -ENTRIES_AT_A_TIME, -ENTRIES_AT_A_TIME):
        campaign.entries.filter(number__gt=low).delete()
    campaign.delete()
