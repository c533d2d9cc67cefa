"""The treasure and XP of a game session: what it left the party better off by.

Gear, training and rolls that were paid for do not count against it, being what it is spent on.
"""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from rules.words import coins, figure
from sheets.characters.events import CountersChanged
from sheets.clock.events import ClockMoved
from sheets.gear.events import GearChanged, Paid
from sheets.log.events import Event
from sheets.models import Counter
from sheets.party.events import Rewarded
from sheets.training.events import WeekStudied

KINDS = (CountersChanged, Paid, Rewarded)


class Gain(NamedTuple):
    coin: int
    xp: int
    why: str = ""
    entry: int | None = None

    @property
    def amounts(self) -> str:
        if self.coin and self.xp:
            said = _("{coins} and {xp} XP")
        else:
            said = "{coins}" if self.coin else _("{xp} XP")
        return said.format(coins=coins(self.coin), xp=figure(self.xp))

    def __str__(self) -> str:
        if not self.why:
            return self.amounts
        return _("{amounts} ({reason})").format(amounts=self.amounts, reason=self.why)


def gains(standing: Iterable[tuple[int, Event]]) -> list[Gain]:
    """From a game session's numbered events. They add up to the net gain, if there was one.

    What was typed or paid out nets off first, and a loss then comes off the latest rewards.
    """
    found, typed = [], Gain(0, 0, _("written straight onto the sheets"))
    for number, event in standing:
        if isinstance(event, KINDS):
            coin, xp = _coin(event), _sum(event, Counter.XP)
            if isinstance(event, CountersChanged) or coin < 0:
                typed = typed._replace(coin=typed.coin + coin, xp=typed.xp + xp)
            else:
                found.append(Gain(coin, xp, event.why, number))
    kept, coin, xp = [], 0, 0
    for gain in reversed([*found, typed]):
        coin, xp = min(coin, 0) + gain.coin, min(xp, 0) + gain.xp
        if coin > 0 or xp > 0:
            kept.append(gain._replace(coin=max(coin, 0), xp=max(xp, 0)))
    return kept[::-1]


def spending(standing: Iterable[Event]) -> list[Gain]:
    """The coin that went, by what it went on. What `gains` has netted off is not among it."""
    fees = living = gear = rest = 0
    for event in standing:
        match event:
            case WeekStudied():
                fees -= _sum(event, Counter.COIN)  # a companion's fee stays in the party
            case ClockMoved():
                living -= _sum(event, Counter.COIN)
            case GearChanged():
                gear += event.price
            case _ if isinstance(event, KINDS):
                rest -= _coin(event)
    spent = {
        _("Training"): fees,
        _("Living costs"): living,
        _("Gear"): gear,
        _("Other things"): rest,
    }
    return [Gain(coin, 0, why) for why, coin in spent.items() if coin > 0]


def _coin(event: Event) -> int:
    return _sum(event, Counter.COIN) + (event.party_coin if isinstance(event, Paid) else 0)


def total(found: list[Gain]) -> Gain:
    return Gain(sum(gain.coin for gain in found), sum(gain.xp for gain in found))


def _sum(event: Event, counter: Counter) -> int:
    return sum(change.by for change in event.counter_changes(counter))
