"""Which game sessions there are, and what each one reaches over."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from campaign.models import Campaign
from rules.refusal import Refusal
from sheets.log.secrets import UNANNOUNCED
from sheets.models import Entry, GameSession, Note

NO_END = 2**31 - 1  # past any entry's number


class Period(NamedTuple):
    """A game session's entries, by number. The downtime after it runs to `until`."""

    first: int
    last: int
    until: int


def listed_sessions(campaign: Campaign) -> QuerySet[GameSession]:
    """Those in which something stands, or that somebody has written about. Oldest first."""
    span = OuterRef("first_entry"), Coalesce(OuterRef("last_entry"), NO_END)
    # Not `undoes=None`: SQLite takes that for one row of a unique index, and walks the whole log.
    # Nor `undo=None`: PostgreSQL expects no such row, so it joins every undo to every game session.
    standing = campaign.entries.exclude(kind="undo").filter(
        ~UNANNOUNCED,
        ~Exists(Entry.objects.filter(undoes=OuterRef("pk"))),
        ~Exists(Entry.objects.filter(undoes=OuterRef("reveals"))),
        number__range=span,
        practice=False,
    )
    noted = Note.objects.filter(game_session=OuterRef("pk"))
    listed = Exists(standing) | Exists(noted) | ~Q(title="", write_up="")
    return campaign.game_sessions.filter(listed).order_by("number")


def session_before(session: GameSession) -> GameSession | None:
    return listed_sessions(session.campaign).filter(number__lt=session.number).last()


def require_session_before(session: GameSession) -> GameSession:
    if not (earlier := session_before(session)):
        raise Refusal(_("This is the first game session, so there is none to join it to."))
    return earlier


def session_after(session: GameSession) -> GameSession | None:
    return listed_sessions(session.campaign).filter(number__gt=session.number).first()


def period_of(session: GameSession, following: GameSession | None) -> Period:
    until = following.first_entry - 1 if following else NO_END
    return Period(session.first_entry, session.last_entry or NO_END, until)


def session_holding(entry: Entry) -> GameSession | None:
    reaches = Q(last_entry=None) | Q(last_entry__gte=entry.number)
    return entry.campaign.game_sessions.filter(reaches, first_entry__lte=entry.number).first()
