"""The GM's say over game sessions. Left alone, they form by themselves: see `record`."""

from django.db.models import F, Q

from campaign.turns import Turn
from rules.refusal import Refusal
from sheets.actions.record import close_session, keep_playing, record
from sheets.models import Entry, GameSession, Kind


def start(turn: Turn) -> None:
    if turn.campaign.is_playing(turn.now):
        raise Refusal("A game session is under way already. End it first.")
    close_session(turn)
    keep_playing(turn)
    record(turn, Kind.SESSION, facts={"event": "began"})


def end(turn: Turn) -> None:
    if not turn.campaign.is_playing(turn.now):
        raise Refusal("That game session has ended already.")
    record(turn, Kind.SESSION, facts={"event": "ended"})
    close_session(turn)


def set_title(turn: Turn, session: GameSession, title: str) -> None:
    session.title = title
    session.save(update_fields=["title"])


def holding(entry: Entry) -> GameSession | None:
    reaches = Q(last_entry=None) | Q(last_entry__gte=entry.number)
    return entry.campaign.game_sessions.filter(reaches, first_entry__lte=entry.number).first()


def split(turn: Turn, entry: Entry) -> GameSession:
    """Make an entry the first of a new game session."""
    earlier = holding(entry)
    if not earlier or earlier.first_entry == entry.number:
        raise Refusal("To split a game session, pick an entry in it other than its first.")
    sessions = turn.campaign.game_sessions
    sessions.filter(number__gt=earlier.number).update(number=F("number") + 1)
    later = sessions.create(
        number=earlier.number + 1,
        began=entry.at,
        first_entry=entry.number,
        last_entry=earlier.last_entry,
    )
    earlier.last_entry = entry.number - 1
    earlier.save(update_fields=["last_entry"])
    return later


def merge(turn: Turn, later: GameSession) -> GameSession:
    """Join a game session, and any downtime before it, to the previous one."""
    sessions = turn.campaign.game_sessions
    earlier = sessions.filter(number=later.number - 1).first()
    if not earlier:
        raise Refusal("This is the first game session, so there is none to join it to.")
    earlier.last_entry, earlier.title = later.last_entry, earlier.title or later.title
    earlier.save()
    later.notes.update(game_session=earlier)
    later.delete()
    sessions.filter(number__gt=earlier.number).update(number=F("number") - 1)
    return earlier
