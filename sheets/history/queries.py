"""Which game sessions there are, and what each one reaches over."""

from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from campaign.models import Campaign
from rules.refusal import Refusal
from sheets.chronicle.periods import NO_END, Period
from sheets.log.sessions import sessions_of, that_count
from sheets.models import Entry, GameSession, Note


def listed_sessions(campaign: Campaign, now: datetime | None = None) -> QuerySet[GameSession]:
    """Those in which something stands, or that somebody has written about. Oldest first."""
    span = OuterRef("first_entry"), Coalesce(OuterRef("last_entry"), NO_END)
    standing = that_count(campaign).filter(number__range=span)
    noted = Note.objects.filter(game_session=OuterRef("pk"))
    listed = Exists(standing) | Exists(noted) | ~Q(title="", write_up="")
    return sessions_of(campaign, now).filter(listed).order_by("number")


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
    return sessions_of(entry.campaign).filter(reaches, first_entry__lte=entry.number).first()
