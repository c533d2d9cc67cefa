"""The treasure and XP that came to the party. Coin that only changed hands is none."""

from collections import defaultdict
from typing import NamedTuple

from django.utils.translation import gettext as _

from rules.words import coins, figure
from sheets.characters.events import CountersChanged
from sheets.gear.events import Paid
from sheets.history.recap.record import Record
from sheets.log.events import Event
from sheets.models import Counter
from sheets.party.events import Rewarded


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


def gains(record: Record) -> list[Gain]:
    found = []
    for line in record.standing:
        if isinstance(event := line.event, Rewarded):
            coin, xp = _sum(event, Counter.COIN), _sum(event, Counter.XP)
            found.append(Gain(coin, xp, event.why, line.number))
        elif isinstance(event, Paid) and event.giver is None:
            found.append(Gain(event.amount, 0, event.why, line.number))
    coin, xp = _by_hand(record, Counter.COIN), _by_hand(record, Counter.XP)
    found.append(Gain(coin, xp, _("written straight onto the sheets")))
    return [gain for gain in found if gain.coin or gain.xp]


def _sum(event: Event, counter: Counter) -> int:
    return sum(change.by for change in event.counter_changes(counter))


def _by_hand(record: Record, counter: Counter) -> int:
    """What each sheet was left better off by, so that a slip and its correction cancel out."""
    net: dict[int | None, int] = defaultdict(int)
    for line, event in record.of_kind(CountersChanged):
        net[line.character_id] += _sum(event, counter)
    return sum(by for by in net.values() if by > 0)
