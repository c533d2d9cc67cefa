"""A record takes the whole log to work out, so it is kept until something could have changed it."""

from collections.abc import Callable
from typing import TypeVar, cast

from django.core.cache import cache
from django.db.models import QuerySet

from campaign import epoch
from campaign.models import Campaign
from sheets.log.events import Undone
from sheets.models import Counter, Effect

Result = TypeVar("Result")


def kept(campaign: Campaign, work_out: Callable[[Campaign], Result], *marks: object) -> Result:
    """`marks` must change with all else that the result is drawn from. Any undo does too."""
    key = f"{work_out.__name__}-{epoch.current()}-{campaign.pk}"
    marks += (latest(campaign, Undone.kind),)
    kept_under, result = cache.get(key, (None, None))
    if kept_under != marks:
        result = work_out(campaign)
        cache.set(key, (marks, result), timeout=None)
    return cast(Result, result)


def latest(campaign: Campaign, kind: str) -> int | None:
    entries = campaign.entries.filter(kind=kind).order_by("-number")
    return entries.values_list("number", flat=True).first()


def changes(campaign: Campaign, *counters: Counter) -> QuerySet[Effect]:
    return Effect.objects.filter(character__in=campaign.characters.all(), counter__in=counters)
