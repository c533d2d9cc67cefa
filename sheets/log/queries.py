"""Which entries and notes a seat may see or change."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaign.models import Campaign, Seat
from sheets.log.events import Undone
from sheets.models import Entry, Note


def get_entry(seat: Seat, number: int) -> Entry:
    return get_object_or_404(Entry.visible_to(seat), number=number)


def unsealed_notes(seat: Seat) -> QuerySet[Note]:
    """A note on a sealed roll may tell how it fell, so it is sealed with it."""
    notes = Note.objects.filter(campaign=seat.campaign_id)
    return notes if seat.is_gm else notes.filter(Q(seat=seat) | Q(entry__seal=None))


def notes_for(seat: Seat) -> QuerySet[Note]:
    notes = unsealed_notes(seat)
    return notes if seat.is_gm else notes.exclude(entry__is_secret=True)


def struck_out(campaign: Campaign) -> QuerySet[Entry, int]:
    """The keys of the entries that do not stand.

    A union, because for an OR PostgreSQL reads every campaign's log.
    """
    undos = Entry.with_secrets.filter(campaign=campaign).of(Undone)
    undone = undos.values_list("undoes", flat=True)
    reveals = Entry.with_secrets.filter(reveals__in=undone).values_list("pk", flat=True)
    return reveals.union(undone, all=True)


def require_writer(seat: Seat, note: Note) -> None:
    if note.seat_id != seat.pk:
        raise PermissionDenied(_("Only its writer can change a note. Add one of your own."))
