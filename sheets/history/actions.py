"""The GM's say over game sessions. Left alone, they form by themselves: see `record`."""

from django.db.models import F
from django.utils.translation import gettext as _

from campaign.access import require_gm
from campaign.writes import Write, action
from rules.refusal import Refusal
from sheets.history.events import SessionMarked
from sheets.history.queries import session_holding
from sheets.log.record import close_session, keep_playing, record
from sheets.models import Entry, GameSession


@action
def start(write: Write) -> None:
    require_gm(write.seat)
    if write.campaign.is_playing(write.now):
        raise Refusal(_("A game session is under way already. End it first."))
    close_session(write)
    keep_playing(write)
    record(write, SessionMarked(event="began"))


@action
def end(write: Write) -> None:
    require_gm(write.seat)
    if not write.campaign.is_playing(write.now):
        raise Refusal(_("That game session has ended already."))
    record(write, SessionMarked(event="ended"))
    close_session(write)


@action
def set_title(write: Write, session: GameSession, title: str) -> None:
    require_gm(write.seat)
    session.title = title
    session.save(update_fields=["title"])


@action
def split(write: Write, entry: Entry) -> GameSession:
    """Make an entry the first of a new game session."""
    require_gm(write.seat)
    earlier = session_holding(entry)
    if not earlier or earlier.first_entry == entry.number:
        raise Refusal(_("To split a game session, pick an entry in it other than its first."))
    sessions = write.campaign.game_sessions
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


@action
def merge(write: Write, later: GameSession) -> GameSession:
    """Join a game session, and any downtime before it, to the previous one."""
    require_gm(write.seat)
    sessions = write.campaign.game_sessions
    earlier = sessions.filter(number=later.number - 1).first()
    if not earlier:
        raise Refusal(_("This is the first game session, so there is none to join it to."))
    earlier.last_entry, earlier.title = later.last_entry, earlier.title or later.title
    earlier.save()
    later.notes.update(game_session=earlier)
    later.delete()
    sessions.filter(number__gt=earlier.number).update(number=F("number") - 1)
    return earlier
