"""Starting, lengthening and cancelling a timer (W2)."""

from typing import Literal

from django.utils.translation import gettext as _

from campaign import limits
from campaign.access import require_gm
from campaign.models import Seat
from campaign.writing import stamps
from campaign.writing.writes import Write, action
from rules.clock import Unit
from rules.names import fold
from rules.refusal import Refusal
from sheets.access import require_in_play, require_player_of
from sheets.clock.events import TimerChanged
from sheets.clock.passing import check_amount
from sheets.clock.queries import shown
from sheets.log.record import record
from sheets.models import Character, Timer
from sheets.parts import Part


def require_may_set(seat: Seat, character: Character | None, *, secret: bool) -> None:
    """Any member may set the party's."""
    if secret:
        require_gm(seat)
    if character:
        require_player_of(seat, character)


@action
def start(
    write: Write,
    character: Character | None,
    name: str,
    length: int,
    unit: Unit,
    *,
    secret: bool = False,
    repeats: bool = False,
) -> Timer:
    """With no character it is the party's or, if it is secret, the GM's. Only that one repeats."""
    require_may_set(write.seat, character, secret=secret)
    if character:
        require_in_play(character)
    check_amount(length, unit)
    own = shown(write.seat, character.pk if character else None, secret=secret)
    running = [fold(each.timer.name) for each in own if each.left]
    if fold(name) in running:
        again = _("“{timer}” is running already. Lengthen it, or give this one another name.")
        raise Refusal(again.format(timer=name), "W2")
    if len(running) >= limits.TIMERS:
        full = _("{most} timers are running already. Cancel one first.")
        raise Refusal(full.format(most=limits.TIMERS), "W2")
    timer = Timer(campaign=write.campaign, character=character, name=name, is_secret=secret)
    timer.day, timer.turn = write.campaign.time
    timer.length, timer.unit, timer.repeats = length, unit, repeats and secret
    _save(write, timer, "started")
    return timer


@action
def lengthen(write: Write, timer: Timer, by: int) -> None:
    _require_running(write, timer)
    check_amount(timer.length + timer.extra + by, Unit(timer.unit))
    if timer.repeats:  # it counts afresh from its last ring, or the next could come sooner
        span, now = timer.span, write.campaign.time
        timer.day, timer.turn = now.later(span.left(now) - span.length, span.unit)
    timer.extra += by
    _save(write, timer, "lengthened")


@action
def cancel(write: Write, timer: Timer) -> None:
    _require_running(write, timer)
    timer.cancelled = True
    _save(write, timer, "cancelled")


def _require_running(write: Write, timer: Timer) -> None:
    require_may_set(write.seat, timer.character, secret=timer.is_secret)
    if timer.cancelled or not timer.span.left(write.campaign.time):
        over = _("“{timer}” is over already. Start it again if you need it.")
        raise Refusal(over.format(timer=timer), "W2")


def _save(write: Write, timer: Timer, step: Literal["started", "lengthened", "cancelled"]) -> None:
    timer.save()
    write.touch_only(stamps.GM if timer.is_secret else Part.CLOCK)
    if not timer.is_secret:
        left = timer.span.left(write.campaign.time)
        changed = TimerChanged(step=step, timer=timer.name, left=left, unit=Unit(timer.unit))
        record(write, changed, timer.character)
