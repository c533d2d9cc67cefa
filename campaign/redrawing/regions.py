"""A region is a part of a page that says what it stands on, and is redrawn when that is touched."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar, cast

from django.core.cache import cache
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from campaign.models import QUIET, Campaign, Seat
from campaign.writing import stamps

Context = dict[str, Any]
Value = TypeVar("Value")


@dataclass
class Region:
    """Its template is one element with an id. It may hold other regions, if it stands on theirs.

    The template gets `campaign`, `rules`, `seat` and what `read` returns, but never the request.
    """

    seat: Seat
    template: str
    stands_on: Sequence[str] = ()
    read: Callable[[], Context] = dict  # called only if it has to be drawn
    about: object = ""  # what tells it from others that have this template, such as a key
    is_public: bool = False  # the same for every seat, so its template gets none
    is_cached: bool = True  # unless it shows who may undo, or goes by the clock

    @property
    def parts(self) -> Sequence[str]:
        return self.stands_on if self.is_public else [*self.stands_on, *stamps.only_for(self.seat)]

    def has_changed(self, since: int) -> bool:
        return stamps.latest(self.seat.campaign, self.parts) > since

    def html(self) -> SafeString:
        if not self.is_cached:
            return self._draw()
        reader = "anybody" if self.is_public else self.seat.pk
        name = f"{self.template} {self.about} {reader} {get_language()}"
        return mark_safe(cached(self.seat.campaign, name, self.parts, self._draw))

    def _draw(self) -> SafeString:
        campaign, seat = self.seat.campaign, None if self.is_public else self.seat
        context = {"campaign": campaign, "rules": campaign.rules, "seat": seat}
        return render_to_string(self.template, {**context, **self.read()})


def cached(
    campaign: Campaign, name: str, stands_on: Sequence[str], read: Callable[[], Value]
) -> Value:
    """What `read` returns, until one of those parts is touched. Every seat gets the same."""
    if campaign.is_being_written:  # which may be rolled back
        return read()
    key = f"{campaign.epoch} {campaign.pk} {name} {stamps.latest(campaign, stands_on)}"
    if (found := cache.get(key)) is None:
        until, found = holds_until(campaign), [read()]
        cache.set(key, found, (until - timezone.now()).total_seconds())
    return cast(Value, found[0])


def holds_until(campaign: Campaign) -> datetime:
    """The soonest that a game session could lapse, and end loans and calls with no write."""
    now, lapses = timezone.now(), campaign.playing_until
    return lapses if lapses and now < lapses else now + QUIET
