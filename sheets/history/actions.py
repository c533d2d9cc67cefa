"""The GM's say over game sessions. Left alone, they form by themselves: see `record`."""

from django.db.models import F, Q
from django.utils.translation import gettext as _

from campaign import limits
from campaign.access import require_gm
from campaign.writing.writes import Write, action
from rules.refusal import Refusal
from rules.words import figure
from sheets.history.events import SessionMarked
from sheets.history.queries import require_session_before, session_holding
from sheets.log.record import close_session, keep_playing, record
from sheets.log.sessions import that_count
from sheets.models import Entry, FormerSession, GameSession
from sheets.versions.texts import of_write_up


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
def set_write_up(write: Write, session: GameSession, text: str) -> None:
    """Anyone at the table may."""
    of_write_up(session).keep(session.write_up, text)
    session.write_up = text
    session.save(update_fields=["write_up"])


@action
def split(write: Write, entry: Entry) -> GameSession:
    """Make an entry the first of a new game session."""
    require_gm(write.seat)
    earlier = session_holding(entry)
    if not earlier or earlier.first_entry == entry.number:
        raise Refusal(_("To split a game session, pick an entry in it other than its first."))
    before = Q(number__lt=entry.number)
    halves = that_count(write.campaign).filter(earlier.span()).exclude(kind=SessionMarked.kind)
    if not all(halves.filter(half).exists() for half in (before, ~before)):
        raise Refusal(_("Nothing would have happened in one of the halves. Pick another entry."))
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
    """Join a game session, and whatever lies between them, to the one listed before it."""
    require_gm(write.seat)
    sessions, earlier = write.campaign.game_sessions, require_session_before(later)
    earlier.last_entry, earlier.title = later.last_entry, earlier.title or later.title
    earlier.write_up = "\n\n".join(filter(None, [earlier.write_up, later.write_up]))
    if len(earlier.write_up) > limits.WRITE_UP:
        too_long = _("Together, the two write-ups are over {most} characters. Shorten one first.")
        raise Refusal(too_long.format(most=figure(limits.WRITE_UP)))
    earlier.save()
    later.notes.update(game_session=earlier)
    later.former_texts.update(game_session=earlier)
    merged = sessions.filter(number__range=(earlier.number + 1, later.number))
    keys = list(merged.values_list("pk", flat=True))
    FormerSession.objects.filter(into__in=keys).update(into=earlier)
    FormerSession.objects.bulk_create(FormerSession(pk=key, into=earlier) for key in keys)
    merged.delete()
    gone = later.number - earlier.number
    sessions.filter(number__gt=earlier.number).update(number=F("number") - gone)
    return earlier
