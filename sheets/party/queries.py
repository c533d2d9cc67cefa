"""What has just happened, and what waits for the GM."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q

from campaign.models import Seat
from sheets.log import lines
from sheets.log.calls import check_now
from sheets.log.lines import Line
from sheets.models import Character, Entry, Skill, Stage, Status
from sheets.rolling.events import Called, StoppedWaiting
from sheets.rolling.queries import MOST_SEALED, still_sealed
from sheets.training.access import visible_courses
from sheets.training.queries import Card, cards_for

RECENT = 12


class Lately(NamedTuple):
    recent: list[Line]
    call: list[Line]  # "everyone rolls", and then its answers
    sealed: list[Line]  # the newest
    older_sealed: int


def lately(seat: Seat, called: Iterable[Character]) -> Lately:
    """A call stays up while somebody has yet to answer it, or while any part of it is recent.

    Of several, it is the one that something last happened to.
    """
    gm, entries = seat.is_gm, Entry.objects.filter(campaign=seat.campaign_id)
    recent = lines.columns(entries.order_by("-number"), gm=gm)[:RECENT]
    calls = [character.called_id for character in called] or [
        row["pk"] if row["kind"] == Called.kind else row["call_id"] for row in recent
    ]
    call: lines.Rows | tuple[()] = ()
    if latest := next(filter(None, calls), 0):
        parts = Entry.objects.filter(Q(pk=latest) | Q(call=latest), reveal=None)
        call = lines.columns(parts.exclude(kind=StoppedWaiting.kind).order_by("number"), gm=gm)
    sealed: lines.Rows | tuple[()] = ()
    secrets = still_sealed(seat.campaign_id)
    if count := secrets.count() if gm else 0:
        sealed = lines.columns(secrets.order_by("-number"), gm=True)[:MOST_SEALED]
    just_now, gathered, shown = lines.from_several(seat, recent, call, sealed)
    if gathered and gathered[0].kind != Called.kind:
        gathered = []  # one answer was revealed, and the call is still a secret
    return Lately(just_now, gathered, shown, count - len(shown))


def still_lacking(call: list[Line]) -> list[str]:
    """Who had no number for a check, and has not rolled it since."""
    lacking = call[0].event.lacking if call and isinstance(call[0].event, Called) else ()
    return [name for name in lacking if all(line.event.name != name for line in call[1:])]


def skill_asked(call: Line) -> str:
    """As it is called now, whatever the entry says."""
    if not call.skill_id:
        return check_now(call.seat.campaign_id, call.event.skill, since=call.number)
    found = Skill.objects.filter(pk=call.skill_id).select_related("merged_into")
    return next((skill.current.name for skill in found), call.event.skill)


def requests(gm: Seat) -> list[Card]:
    """The courses that wait for approval."""
    asked = visible_courses(gm).filter(stage=Stage.ASKED, student__status=Status.ACTIVE)
    return cards_for(gm, asked.order_by("pk")) if gm.campaign.rules.training else []
