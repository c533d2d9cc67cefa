"""What has just happened, and what waits for the GM."""

from typing import NamedTuple

from django.db.models import Q

from campaign.models import Seat
from campaign.redrawing.regions import cached
from sheets.log import lines
from sheets.log.lines import Line
from sheets.models import Character, Entry
from sheets.parts import Part
from sheets.rolling.calls import asked_for
from sheets.rolling.events import Called, StoppedWaiting
from sheets.rolling.queries import MOST_SEALED, awaited, still_sealed

RECENT = 12


class Lately(NamedTuple):
    lines: list[Line]
    awaited: list[Character]  # who have yet to answer "everyone rolls"
    call: Line | None = None
    answers: list[Line] = []
    asked: str = ""  # as it is called now, whatever the entry says
    lacking: list[str] = []  # who had no number for it, and have not rolled it since


def lately(seat: Seat) -> Lately:
    """A call stays up while somebody has yet to answer it, or while any part of it is recent.

    Of several, it is the one that something last happened to.
    """
    campaign, recent = seat.campaign, lines.tail(seat)[:RECENT]
    is_asking = campaign.characters.exclude(called=None).exists
    late = awaited(campaign) if cached(campaign, "asking", [Part.CALLS], is_asking) else []
    calls = [each.called_id for each in late] or [
        line.pk if line.kind == Called.kind else line.call_id for line in recent
    ]
    if not (latest := next(filter(None, calls), 0)):
        return Lately(recent, late)
    parts = Entry.visible_to(seat).filter(Q(pk=latest) | Q(call=latest), reveal=None)
    call, *answers = lines.read(seat, parts.exclude(kind=StoppedWaiting.kind).order_by("number"))
    if not isinstance(call.event, Called):  # one answer was revealed, and the call is a secret yet
        return Lately(recent, late)
    lacking = [name for name in call.event.lacking if all(a.event.name != name for a in answers)]
    asked = asked_for(Entry.visible_to(seat).select_related("skill__merged_into").get(pk=call.pk))
    return Lately(recent, late, call, answers, asked, lacking)


def sealed(gm: Seat) -> tuple[list[Line], int]:
    """The newest sealed rolls, and how many more there are."""
    entries = still_sealed(gm.campaign_id)
    shown = lines.read(gm, entries.order_by("-number"), MOST_SEALED)
    return shown, entries.count() - MOST_SEALED if len(shown) == MOST_SEALED else 0
