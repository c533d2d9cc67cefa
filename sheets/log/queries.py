"""Which entries and notes a seat may see, change or undo."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaign.models import Seat
from rules.refusal import Refusal
from sheets.log.events import Undone, Who, event_of, kinds
from sheets.models import Entry, Note


def get_entry(seat: Seat, number: int) -> Entry:
    return get_object_or_404(seat.campaign.entries, number=number)


def latest_step(seat: Seat) -> int | None:
    """The number of the one entry that a player may undo, if there is one."""
    steps = kinds(lambda event: event.undone_by == Who.PLAYER or event is Undone)
    newest = Entry.objects.filter(seat=seat, kind__in=steps).order_by("-number")
    for number, kind, player in newest.values_list("number", "kind", "character__seat")[:1]:
        if kind != Undone.kind and player == seat.pk:
            return number
    return None


def require_undoable(seat: Seat, entry: Entry) -> None:
    if seat.is_gm or entry.seat_id == seat.pk:
        if event_of(entry).undone_by == Who.NOBODY:
            raise Refusal(
                _(
                    "Only rolls, weeks, levels, spent awards, corrections and changes of HP, XP "
                    "or coin can be undone."
                ),
                "B7",
            )
        if hasattr(entry, "undo"):
            raise Refusal(_("{who} has undone that already.").format(who=entry.undo.seat), "B7")
    if not seat.is_gm and latest_step(seat) != entry.number:
        raise PermissionDenied(
            _("You can undo only the latest thing that you did yourself. Ask the GM for the rest.")
        )


def notes_for(seat: Seat) -> QuerySet[Note]:
    """A note on a sealed roll may tell how it fell, so it is sealed with it."""
    notes = Note.objects.filter(campaign=seat.campaign_id)
    return notes if seat.is_gm else notes.filter(Q(seat=seat) | Q(entry__seal=None))


def require_writer(seat: Seat, note: Note) -> None:
    if note.seat_id != seat.pk:
        raise PermissionDenied(_("Only its writer can change a note. Add one of your own."))
