"""When the table is reminded of the book."""

from datetime import datetime, timedelta

from django.core.cache import cache
from django.utils import timezone

from campaign import epoch
from campaign.models import Campaign
from sheets.log.secrets import UNANNOUNCED

OFFERED_FOR = timedelta(days=2)


def is_offered(campaign: Campaign) -> bool:
    """Just after a game session, whether the GM ended it or it lapsed. Play pays no query."""
    if campaign.is_playing():
        return False
    key = f"last-played-{campaign.pk}-{epoch.current()}-{campaign.revision}"
    last = cache.get_or_set(key, lambda: _last_played(campaign))
    return last is not None and timezone.now() < last + OFFERED_FOR


def _last_played(campaign: Campaign) -> datetime | None:
    if not (session := campaign.game_sessions.order_by("number").last()):
        return None
    entries = session.entries().filter(~UNANNOUNCED).order_by("number")
    return entries.values_list("at", flat=True).last()
