"""Entries that players do not know of at all: sealed while `announce_sealed` was off (B6).

Each says so itself, so a later change of the rule neither shows nor hides it (B8).
"""

from django.db.models import QuerySet

from campaign.models import Campaign
from campaign.writes import Write
from sheets.models import Entry, log

UNANNOUNCED = log.is_unannounced()
# All that can be, so that an index finds them.
KINDS = ("sealed", "dice-sealed", "call", "undo", "skills")


def goes_unannounced(write: Write, sealed: bool) -> bool:
    return sealed and not write.campaign.rules.house.announce_sealed


def unannounced(campaign: Campaign | int) -> QuerySet[Entry]:
    return Entry.objects.filter(UNANNOUNCED, campaign=campaign, kind__in=KINDS)


def is_unannounced(entry: Entry) -> bool:
    return unannounced(entry.campaign_id).filter(pk=entry.pk).exists()
