"""The game sessions that brought the party most. They are counted as a recap counts them."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import Count, F, Sum

from campaign.models import Campaign
from sheets.characters.events import CountersChanged
from sheets.gear.events import Paid
from sheets.history.queries import NO_END
from sheets.log.events import event_of
from sheets.models import Counter
from sheets.party.events import Rewarded
from sheets.records.keeping import changes, kept, latest

MOST = 3


class Haul(NamedTuple):
    coin: int
    xp: int
    session: int  # its key


def richest(campaign: Campaign) -> list[Haul]:
    """By coin, and then by XP."""
    paid = changes(campaign, Counter.COIN, Counter.XP).count(), latest(campaign, Paid.kind)
    spans = campaign.game_sessions.aggregate(
        Count("pk"), Sum("pk"), Sum("first_entry"), Sum("last_entry")
    )
    return kept(campaign, _richest_evenings, paid, spans)


def _richest_evenings(campaign: Campaign) -> list[Haul]:
    sessions = campaign.game_sessions.order_by("number")
    spans = list(sessions.values_list("first_entry", "last_entry", "pk"))
    net: dict[tuple[int, str, int | None], int] = defaultdict(int)
    for number, counter, by_hand_of, amount in _amounts(campaign):
        if begun := bisect(spans, number, key=lambda span: span[0]):
            _first, last, session = spans[begun - 1]
            if number <= (last or NO_END):
                net[session, counter, by_hand_of] += amount
    won: dict[tuple[int, str], int] = defaultdict(int)
    for (session, counter, _whose), amount in net.items():
        won[session, counter] += max(amount, 0)
    hauls = (Haul(won[pk, Counter.COIN], won[pk, Counter.XP], pk) for *_span, pk in spans)
    best = sorted(hauls, key=lambda haul: (-haul.coin, -haul.xp))[:MOST]
    return [haul for haul in best if haul.coin or haul.xp]


def _amounts(campaign: Campaign) -> Iterator[tuple[int, str, int | None, int]]:
    """What was written on a sheet by hand says whose, so that a slip and its mending cancel out."""
    effects = changes(campaign, Counter.COIN, Counter.XP).filter(
        entry__kind__in=[Rewarded.kind, CountersChanged.kind], entry__undo=None
    )
    yield from effects.values_list(
        "entry__number", "counter", "entry__character", F("after") - F("before")
    )
    for entry in campaign.entries.filter(kind=Paid.kind, undo=None):
        if isinstance(paid := event_of(entry), Paid) and paid.giver is None:
            yield entry.number, Counter.COIN, None, paid.amount
