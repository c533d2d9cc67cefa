"""The recap of what lies between two game sessions. It is the same for everybody."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse
from django.utils.translation import gettext as _

from campaign.models import Seat
from rules.words import coins
from sheets.chronicle.periods import NO_END, Period
from sheets.chronicle.timelines import Key
from sheets.clock.events import days_passed
from sheets.history.queries import listed_sessions
from sheets.history.recap.items import Item
from sheets.history.recap.news import Study, farewells, levels_reached, new_grades, returns, studies
from sheets.history.recap.reading import Reading
from sheets.history.recap.record import Growth, Record
from sheets.log.events import kinds
from sheets.models import GameSession


@dataclass
class Downtime(Record):
    previous: GameSession | None
    following: GameSession | None
    told_until: int = 0  # it leaves out the entries up to this one

    def __str__(self) -> str:
        if not self.previous:
            return _("Before the first game session")
        return _("Downtime after session {number}").format(number=self.previous.number)

    def get_absolute_url(self) -> str:
        return reverse("downtime", args=[self.seat.campaign_id, self.period.first])

    @cached_property
    def period(self) -> Period:
        before = (self.previous.last_entry or NO_END - 1) if self.previous else 0
        last = self.following.first_entry - 1 if self.following else NO_END
        return Period(max(before, self.told_until) + 1, last, last)

    @cached_property
    def reading(self) -> Reading:
        return Reading(self.seat, self.period, brief=True)

    def _growth(self, key: Key) -> Growth:
        """What a reveal or a growth earns counts in the game session before (B6, K5)."""
        growth, earlier = super()._growth(key), kinds(lambda event: event.is_of_the_evening)
        own = [each for each in growth.gains if each.kind not in earlier or not self.previous]
        return growth._replace(gains=own)

    @cached_property
    def studies(self) -> list[Study]:
        return list(studies(self))

    @cached_property
    def news(self) -> list[Item]:
        gone = (Item(each.with_cause, each.entry) for each in farewells(self))
        return [*gone, *returns(self), *new_grades(self), *levels_reached(self)]

    @cached_property
    def highlights(self) -> list[str]:
        """None if nothing happened in it but bookkeeping, and then it has no recap."""
        said = [days_passed(self.days)] if self.days else []
        said += [item.text for item in (*self.news, *(each.item for each in self.studies))]
        if not (said or any(gain.entry for gain in self.gains)):
            return []
        if self.spent:
            said.append(_("The party spent {coins}").format(coins=coins(self.spent)))
        if self.gains:
            said.append(_("The party won {amounts}").format(amounts=self.haul.amounts))
        return said


def downtimes_at(seat: Seat, numbers: Iterable[int]) -> list[Downtime]:
    """Those that hold any of these entries, in their order."""
    found: list[Downtime] = []
    sessions = listed_sessions(seat.campaign).defer("write_up")
    held = range(0)  # by the game session or the downtime that was looked up last
    for number in numbers:
        if number in held:
            continue
        previous = sessions.filter(first_entry__lte=number).last()
        if previous and number <= (previous.last_entry or NO_END):
            held = range(previous.first_entry, (previous.last_entry or NO_END) + 1)
        else:
            found.append(Downtime(seat, previous, sessions.filter(first_entry__gt=number).first()))
            held = range(found[-1].period.first, found[-1].period.last + 1)
    return found
