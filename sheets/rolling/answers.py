"""A roll answers a call only on the terms that its player saw."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from campaign.writing.writes import Write
from rules.names import fold
from rules.refusal import Refusal
from sheets.models import Character, Entry
from sheets.parts import Part
from sheets.rolling.calls import asked_for, terms_mark


class Seen(NamedTuple):
    """The call that a page showed as a roll was tapped: its name, and its `terms_mark`."""

    name: str = ""
    terms: str = ""


def take(write: Write, character: Character, call: Entry, seen: Seen | None) -> None:
    """The call is answered. A program has seen no page, and takes whatever is asked."""
    terms = terms_mark(call)
    if seen and seen.terms != terms and (terms or fold(seen.name) == fold(asked_for(call))):
        raise Refusal(
            _(
                "The GM asks for this roll on terms that may be new to you, so it was not made. "
                "Look them over, and roll it here."
            )
        )
    character.called = None
    character.save(update_fields=["called"])
    write.touch(Part.CALLS)


def refuse_late(name: str, still_asked: Entry | None, seen: Seen | None) -> None:
    """It would be a second roll. What only shares the name of an open call is no answer at all."""
    if not (seen and seen.name and fold(name) == fold(seen.name)):
        return
    if not still_asked or asked_for(still_asked) != seen.name:
        raise Refusal(
            _(
                "The GM is no longer waiting for this roll, so it was not made. Somebody may have "
                "rolled it already. If you still want it, roll it here."
            )
        )
