"""What takes the whole log to work out. Entries never change, so it is done only for new ones."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar, cast

from django.core.cache import cache
from django.db.models import Count, Q, Sum

from campaign.models import Campaign
from sheets.log.events import Undone
from sheets.models.log import Entries, Entry

Result = TypeVar("Result")


def carried_forward(
    campaign: Campaign, name: str, update: Callable[[Result | None, Entries], Result]
) -> Result:
    """`update` gets the last result, if there is one, and the entries that came after it."""
    key = f"{campaign.epoch} {campaign.pk} {name}"
    covered, result = cache.get(key, (-1, None))
    if covered < campaign.last_entry:
        since = campaign.entries.filter(number__range=(covered + 1, campaign.last_entry))
        result = update(result, since)
        cache.set(key, (campaign.last_entry, result), timeout=None)
    return cast(Result, result)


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
    """The attempts that stand, by the keys of a character and of a skill as it was spelled."""

    def update(sums: BySpelling | None, since: Entries) -> BySpelling:
        sums, undone = sums or {}, since.of(Undone).values("undoes")
        _add(sums, since, 1)
        _add(sums, Entry.objects.filter(pk__in=undone), -1)
        _add(sums, Entry.objects.filter(reveals__in=undone), -1)
        return sums

    found = carried_forward(campaign, "rolls", update)
    return {whose: each for whose, each in found.items() if each.rolls}


def _add(sums: BySpelling, entries: Entries, times: int) -> None:
    rows = (
        entries.attempts()
        .values_list("character", "skill")
        .annotate(
            rolls=Count("pk"),
            successes=Count("pk", filter=Q(success=True)),
            chances=Sum("chance"),
            marks=Sum("earned"),
            expected_marks=Sum("expected"),
        )
    )
    for character, skill, *figures in rows:
        before = sums.get((character, skill), Sums())
        sums[character, skill] = before.plus(Sums._make(figures), times)
