from django.db.models import Q

from sheets.models import Entry, GameSession


def session_holding(entry: Entry) -> GameSession | None:
    reaches = Q(last_entry=None) | Q(last_entry__gte=entry.number)
    return entry.campaign.game_sessions.filter(reaches, first_entry__lte=entry.number).first()
