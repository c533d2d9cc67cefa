"""What makes some entries a game session."""

from datetime import datetime

from django.db.models import QuerySet

from campaign.models import Campaign
from sheets.log.events import Undone, kinds
from sheets.models import GameSession
from sheets.models.log import Entries


def that_count(campaign: Campaign) -> Entries:
    """Those that stand, that the whole table knows of, and that were no practice."""
    # Not `undoes=None`: SQLite takes that for one row of a unique index, and walks the whole log.
    return campaign.entries.standing().exclude(kind=Undone.kind).filter(practice=False)


def open_and_unwritten(campaign: Campaign) -> QuerySet[GameSession]:
    unwritten = {"title": "", "write_up": "", "notes": None, "former_texts": None}
    return campaign.game_sessions.filter(last_entry=None, **unwritten)


def idle_session(campaign: Campaign, now: datetime | None = None) -> GameSession | None:
    """One that has lapsed with no play in it but one person's ordinary dice. That was downtime."""
    if not campaign.playing_until or campaign.is_playing(now):
        return None
    for session in open_and_unwritten(campaign):
        play = that_count(campaign).filter(
            session.span(), kind__in=kinds(lambda event: event.is_play or event.makes_an_evening)
        )
        played = set(play.values_list("kind", "seat"))
        dice = kinds(lambda event: event.is_play and not event.makes_an_evening)
        if len({seat for _kind, seat in played}) == 1 and all(kind in dice for kind, _ in played):
            return session
    return None


def sessions_of(campaign: Campaign, now: datetime | None = None) -> QuerySet[GameSession]:
    """Without an idle one, which only the next write deletes."""
    idle = idle_session(campaign, now)
    return campaign.game_sessions.exclude(pk=idle.pk) if idle else campaign.game_sessions.all()
