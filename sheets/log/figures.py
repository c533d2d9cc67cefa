"""Which entries count. Every figure starts from here, so all of them agree."""

from django.db.models import QuerySet

from campaign.models import Campaign
from sheets.models import Entry


def struck_out(campaign: Campaign) -> QuerySet[Entry]:
    """Entries that were undone, and the reveals of those that were sealed."""
    undone = Entry.objects.filter(campaign=campaign, kind="undo").values("undoes")
    return Entry.objects.filter(pk__in=undone) | Entry.objects.filter(reveals__in=undone)


def standing(campaign: Campaign) -> QuerySet[Entry]:
    return campaign.entries.exclude(pk__in=struck_out(campaign).values("pk"))


def counted_rolls(campaign: Campaign) -> QuerySet[Entry]:
    """Attempts with something at stake. A sealed one counts once it is revealed."""
    return standing(campaign).filter(success__isnull=False, practice=False)
