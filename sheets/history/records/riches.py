"""The game sessions that brought the party most. They are counted as a recap counts them."""

from bisect import bisect
from collections import defaultdict
from typing import NamedTuple

from django.db.models import Count, Q, Sum

from campaign.models import Campaign
from sheets.chronicle import treasure
from sheets.chronicle.periods import NO_END
from sheets.gear.events import Paid
from sheets.history.sums import carried_forward
from sheets.log.events import Undone, event_of
from sheets.models import Counter, Effect
from sheets.models.log import Entries

MOST = 3
WEALTH = (Counter.COIN, Counter.XP)


class Haul(NamedTuple):
    coin: int
    xp: int
    session: int  # its key


def richest(campaign: Campaign) -> list[Haul]:
    """By coin, and then by XP."""

    def update(found: list[Haul] | None, since: Entries) -> list[Haul]:
        paid = since.filter(effects__counter__in=WEALTH)
        if found is None or paid.exists() or since.of(Undone, Paid).exists():
            return _richest_evenings(campaign)
        return found

    spans = campaign.game_sessions.aggregate(
        Count("pk"), Sum("pk"), Sum("first_entry"), Sum("last_entry")
    )
    return carried_forward(campaign, f"riches {list(spans.values())}", update)


def _richest_evenings(campaign: Campaign) -> list[Haul]:
    sessions = campaign.game_sessions.order_by("number")
    spans = list(sessions.values_list("first_entry", "last_entry", "pk"))
    changes = Effect.objects.filter(character__in=campaign.characters.all(), counter__in=WEALTH)
    paid = Q(pk__in=changes.values("entry")) | Q(kind=Paid.kind)
    events = defaultdict(list)
    for entry in campaign.entries.of(*treasure.KINDS).standing().filter(paid).iterator():
        if begun := bisect(spans, entry.number, key=lambda span: span[0]):
            _first, last, session = spans[begun - 1]
            if entry.number <= (last or NO_END):
                events[session].append((entry.number, event_of(entry)))
    totals = {pk: treasure.total(treasure.gains(events[pk])) for *_span, pk in spans}
    hauls = (Haul(won.coin, won.xp, pk) for pk, won in totals.items())
    best = sorted(hauls, key=lambda haul: (-haul.coin, -haul.xp))[:MOST]
    return [haul for haul in best if haul.coin or haul.xp]
