"""Every roll of a campaign, added up for the charts and the records.

Entries never change, so the sums are kept, and only what has been logged since is added to them.
"""

from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Count, Q, QuerySet, Sum

from campaign import epoch
from campaign.models import Campaign
from sheets.log.events import Undone
from sheets.models import Entry


class Sums(NamedTuple):
    rolls: int = 0
    successes: int = 0
    chances: float = 0  # the successes that were to be expected
    earned: int = 0
    expected: float = 0

    def plus(self, other: "Sums", times: int = 1) -> "Sums":
        return Sums._make(a + times * b for a, b in zip(self, other, strict=True))


BySpelling = dict[tuple[int, int], Sums]


def of_rolls(campaign: Campaign) -> BySpelling:
    """Those of `counted_rolls`, by the keys of a character and of a skill as it was spelled."""
    key = f"sums-{epoch.current()}-{campaign.pk}"
    sums: BySpelling
    upto, sums = cache.get(key, (0, {}))
    if upto < campaign.last_entry:
        since = campaign.entries.filter(number__range=(upto + 1, campaign.last_entry))
        undone = since.filter(kind=Undone.kind).values("undoes")
        _add(sums, since, 1)
        _add(sums, Entry.objects.filter(pk__in=undone), -1)
        _add(sums, Entry.objects.filter(reveals__in=undone), -1)
        cache.set(key, (campaign.last_entry, sums), timeout=None)
    return {whose: each for whose, each in sums.items() if each.rolls}


def _add(sums: BySpelling, entries: QuerySet[Entry], times: int) -> None:
    rolls = entries.filter(success__isnull=False, practice=False)
    rows = rolls.values_list("character", "skill").annotate(
        rolls=Count("pk"),
        successes=Count("pk", filter=Q(success=True)),
        chances=Sum("chance"),
        marks=Sum("earned"),
        expected_marks=Sum("expected"),
    )
    for character, skill, *figures in rows:
        before = sums.get((character, skill), Sums())
        sums[character, skill] = before.plus(Sums._make(figures), times)
