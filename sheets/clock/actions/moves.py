"""Moving the clock (W1, W4)."""

from collections.abc import Collection

from django.db.models import F
from django.utils.translation import gettext as _

from campaign.access import require_gm
from campaign.writing.writes import Write, action
from rules.clock import Time, Unit
from rules.refusal import Refusal
from sheets.clock.events import ClockMoved, DaySet
from sheets.clock.passing import Passing
from sheets.clock.queries import recent_moves
from sheets.log.ledger import Ledger
from sheets.log.record import close_if_lapsed, keep_playing, record
from sheets.models import Counter, Entry, Timer
from sheets.parts import Part


@action
def pass_time(write: Write, amount: int, unit: Unit, left_out: Collection[int] = ()) -> Entry:
    """`left_out` has the keys of the characters who neither heal nor pay."""
    require_gm(write.seat)
    campaign, ledger = write.campaign, Ledger(write)
    if unit == Unit.TURNS and campaign.keeps_time:
        write.touch_only(Part.CLOCK)
    passing = Passing(write.seat, amount, unit, campaign.healing, campaign.upkeep)
    lots = [lot for lot in passing.lots if lot.character.pk not in left_out]
    moved = ClockMoved(
        before=passing.before,
        after=passing.after,
        ended=tuple((e.timer.name, e.whose) for e in passing.ending if not e.timer.is_secret),
        unpaid=tuple(lot.character.name for lot in lots if not lot.can_pay),
    )
    for lot in lots:
        ledger.add(lot.character, Counter.HP, lot.healed)
        ledger.add(lot.character, Counter.COIN, -lot.owed if lot.can_pay else 0)
    if unit == Unit.TURNS:  # which are play, as days are not
        close_if_lapsed(write)
        keep_playing(write)
    campaign.day, campaign.turn = passing.after
    campaign.save(update_fields=["day", "turn"])
    return ledger.log(moved)


@action
def set_rates(write: Write, *, healing: int, upkeep: int) -> None:
    """The HP that a day heals, and the coin that a week costs."""
    require_gm(write.seat)
    write.campaign.healing, write.campaign.upkeep = healing, upkeep
    write.campaign.save(update_fields=["healing", "upkeep"])


@action
def set_day(write: Write, day: int) -> None:
    """It has no other effect, so whatever began on the old day has begun on the new."""
    require_gm(write.seat)
    campaign = write.campaign
    if recent_moves(campaign):
        raise Refusal(_("The clock has moved, so the day is settled. Pass days instead."), "W1")
    if by := day - campaign.day:
        campaign.courses.update(began=F("began") + by)
        Timer.with_secrets.filter(campaign=campaign).update(day=day)
        campaign.day = day
        campaign.save(update_fields=["day"])
        record(write, DaySet(after=Time(day)))
