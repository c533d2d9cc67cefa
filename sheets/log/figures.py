"""Which entries count. Every figure starts from here, so all of them agree."""

from django.db.models import QuerySet

from campaign.models import Campaign
from sheets.log.events import Undone
from sheets.models import Entry


def struck_out(campaign: Campaign) -> QuerySet[Entry, int]:
    """The keys of entries that were undone, and of the reveals of those that were sealed.

    A union, because for an OR PostgreSQL reads every campaign's log.
    """
    undos = Entry.objects.filter(campaign=campaign, kind=Undone.kind)
    undone = undos.values_list("undoes", flat=True)
    reveals = Entry.objects.filter(reveals__in=undone).values_list("pk", flat=True)
    return reveals.union(undone, all=True)


def standing(campaign: Campaign) -> QuerySet[Entry]:
    return campaign.entries.exclude(pk__in=struck_out(campaign))


def counted_rolls(campaign: Campaign) -> QuerySet[Entry]:
    """Attempts with something at stake. A sealed one counts once it is revealed."""
    return standing(campaign).filter(success__isnull=False, practice=False)
