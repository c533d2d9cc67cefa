"""Which entries and notes a seat may see or change."""

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaign.models import Seat
from sheets.log.secrets import unannounced
from sheets.models import Entry, Note


def get_entry(seat: Seat, number: int) -> Entry:
    return get_object_or_404(seat.campaign.entries.visible_to(seat), number=number)


def unsealed_notes(seat: Seat) -> QuerySet[Note]:
    """A note on a sealed roll may tell how it fell, so it is sealed with it."""
    notes = Note.objects.filter(campaign=seat.campaign_id)
    return notes if seat.is_gm else notes.filter(Q(seat=seat) | Q(entry__seal=None))


def notes_for(seat: Seat) -> QuerySet[Note]:
    if seat.is_gm:
        return unsealed_notes(seat)
    secret = Exists(unannounced(seat.campaign_id).filter(pk=OuterRef("entry")))
    return unsealed_notes(seat).filter(~secret)


def require_writer(seat: Seat, note: Note) -> None:
    if note.seat_id != seat.pk:
        raise PermissionDenied(_("Only its writer can change a note. Add one of your own."))
