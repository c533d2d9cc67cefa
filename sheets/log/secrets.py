"""Entries that players do not know of at all: sealed while `announce_sealed` was off (B6).

Each says so itself, so a later change of the rule neither shows nor hides it (B8). So does the
undo of such a roll, and a change to a skill that only the GM knows of.
"""

from django.db.models import Exists, OuterRef, QuerySet

from campaign.writing.writes import Write
from sheets.models import Entry, Seal


def goes_unannounced(write: Write, sealed: bool) -> bool:
    return sealed and not write.campaign.rules.house.announce_sealed


def let_out(entries: QuerySet[Entry]) -> None:
    """A roll is a secret until it is revealed, and a call until all of its rolls are."""
    secrets = entries.filter(is_secret=True)
    secrets.filter(reveal__isnull=False).update(is_secret=False)
    answers = Entry.with_secrets.filter(call=OuterRef("pk"))
    still_sealed = Seal.objects.filter(entry__call=OuterRef("pk"))
    secrets.filter(Exists(answers), ~Exists(still_sealed)).update(is_secret=False)
