"""The timers as a seat may know them, and the latest moves of the clock."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from campaign.models import Campaign, Seat
from campaign.redrawing.regions import cached
from campaign.writing import stamps
from rules.clock import Time, Unit
from rules.names import fold
from sheets.clock.events import ClockEvent, ClockMoved, DaySet, has_ended
from sheets.log.events import event_of
from sheets.models import Status, Timer
from sheets.parts import Part

RECENT_MOVES = 12
LOOKED_AT = 200  # timers, for those that were used before
MOST_OFFERED = 12


class Move(NamedTuple):
    number: int  # of its entry
    at: datetime
    before: Time
    after: Time
    unpaid: tuple[str, ...]


class Countdown(NamedTuple):
    """A timer that is running, or that one of the recent moves has ended."""

    timer: Timer
    whose: str  # the name of its character, if it has one
    left: int
    ended_by: Move | None  # the latest that reached an end of it
    has_just_ended: bool  # by the last move of all

    @property
    def sentence(self) -> str:
        """Once it has ended."""
        if self.timer.repeats:
            return _("It is time: “{timer}”.").format(timer=self.timer)
        return has_ended(self.timer.name, self.whose)

    @property
    def says(self) -> str:
        if self.has_just_ended and self.timer.repeats:
            return _("now")
        return Unit(self.timer.unit).counted(self.left) if self.left else _("ended")


def recent_moves(campaign: Campaign) -> list[Move]:
    """Those that stand, newest first."""

    def read() -> list[Move]:
        entries = campaign.entries.of(ClockMoved).standing().order_by("-number")[:RECENT_MOVES]
        events = ((entry, event_of(entry)) for entry in entries)
        return [
            Move(entry.number, entry.at, event.before, event.after, event.unpaid)
            for entry, event in events
            if isinstance(event, ClockMoved)
        ]

    return cached(campaign, "moves", [Part.CLOCK], read) if campaign.keeps_time else []


def logged_time(campaign: Campaign) -> Time | None:
    """Where the moves that stand lead. None if one does not begin where the last one ended."""
    time = Time()
    for entry in campaign.entries.of(ClockMoved, DaySet).standing().order_by("number").iterator():
        event = event_of(entry)
        if isinstance(event, ClockMoved) and event.before != time:
            return None
        time = event.after if isinstance(event, ClockEvent) else time
    return time


def timers_known_to(seat: Seat) -> QuerySet[Timer]:
    return (Timer.with_secrets if seat.is_gm else Timer.objects).filter(campaign=seat.campaign_id)


def countdowns(seat: Seat) -> list[Countdown]:
    """Oldest first. Those of characters who are out of play are left out."""
    campaign = seat.campaign

    def read() -> list[Countdown]:
        moves, found = recent_moves(campaign), []
        since = moves[-1].before.day if moves else campaign.day
        lately = Q(repeats=True) | Q(day__gte=since - F("length") - F("extra"))
        playing = Q(character=None) | Q(character__status=Status.ACTIVE, character__undone=False)
        timers = timers_known_to(seat).filter(lately, playing, cancelled=False)
        for timer in timers.annotate(whose=F("character__name")).order_by("pk"):
            ended_by = next((m for m in moves if timer.span.ends_between(m.before, m.after)), None)
            if (left := timer.span.left(campaign.time)) or ended_by:
                is_new = moves[:1] == [ended_by]
                found.append(Countdown(timer, timer.whose or "", left, ended_by, is_new))
        return found

    if seat.is_gm:
        return cached(campaign, "the GM's timers", [Part.CLOCK, stamps.GM], read)
    return cached(campaign, "timers", [Part.CLOCK], read)


def shown(seat: Seat, *characters: int | None, secret: bool = False) -> list[Countdown]:
    """Of these characters, None being the party. One that has ended stays until the next move."""
    own = [
        each
        for each in countdowns(seat)
        if each.timer.character_id in characters and each.timer.is_secret == secret
    ]
    running = {(each.timer.character_id, fold(each.timer.name)) for each in own if each.left}
    return [
        each
        for each in own
        if each.left
        or (each.has_just_ended and (each.timer.character_id, fold(each.timer.name)) not in running)
    ]


def used_before(seat: Seat, *, secret: bool) -> list[Timer]:
    """The latest of each name, newest first."""
    found: dict[str, Timer] = {}
    for timer in timers_known_to(seat).filter(is_secret=secret).order_by("-pk")[:LOOKED_AT]:
        found.setdefault(fold(timer.name), timer)
    return list(found.values())[:MOST_OFFERED]
