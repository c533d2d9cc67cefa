"""When the table is reminded of the book, and who is asked about private notes."""

from datetime import datetime, timedelta

from django.utils import timezone

from campaign.models import Campaign, Seat
from campaign.redrawing.regions import cached
from sheets.parts import Part

OFFERED_FOR = timedelta(days=2)


def is_offered(campaign: Campaign) -> bool:
    """Just after a game session, whether it was ended or lapsed. During play it makes no query."""
    if campaign.is_playing():
        return False
    last = cached(campaign, "last played", [Part.LOG], lambda: _last_played(campaign))
    return last is not None and timezone.now() < last + OFFERED_FOR


def has_private_notes(seat: Seat) -> bool:
    return seat.characters.exclude(private_notes="").exists()


def _last_played(campaign: Campaign) -> datetime | None:
    if not (session := campaign.game_sessions.order_by("number").last()):
        return None
    entries = session.entries().order_by("number")
    return entries.values_list("at", flat=True).last()
