"""Taking back a write that was still waiting for its answer."""

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from campaign.writing import receipts, stamps
from campaign.writing.writes import Write, action
from rules.refusal import Refusal
from sheets.log.actions.undo import undo
from sheets.log.events import Undone, Who, event_of
from sheets.log.facts import Unpaid
from sheets.models import Entry


class TooLate(Refusal):
    """The write had arrived, and it stands."""


@action
def cancel(write: Write, key: str) -> list[Unpaid]:
    """Bar the seat's own write with this key from arriving or, if it has, undo what it logged."""
    write.touch_only()
    receipt = receipts.bar(write.seat, key)
    if receipt.digest == receipts.BARRED:
        return []
    numbers = receipt.entries or (0, 0)
    logged = Entry.visible_to(write.seat).filter(number__range=numbers).order_by("-number")
    # The rest only followed from these, as the start of a game session does from a roll.
    undoable = [entry for entry in logged if event_of(entry).undone_by != Who.NOBODY]
    asked = write.campaign.characters.filter(called__in=logged)
    if not (all(event_of(e).can_be_undone for e in undoable) if undoable else asked.exists()):
        raise TooLate(
            _("It had already arrived, and has no Undo, so it stands. Change it back by hand.")
        )
    try:
        undos = [event_of(undo(write, each)) for each in undoable if not hasattr(each, "undo")]
    except (Refusal, PermissionDenied) as reason:
        stands = _("It had already arrived, and it stands. {reason}")
        raise TooLate(stands.format(reason=reason), "B7") from None
    if asked.update(called=None):
        write.touch(stamps.EVERYTHING)
    receipt.digest = receipts.BARRED
    receipt.save(update_fields=["digest"])
    return [short for each in undos if isinstance(each, Undone) for short in each.unpaid]
