"""The recap of a game session. It is the same for the GM and the players, but for the odds."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaign.models import Seat
from sheets.chronicle.periods import Period
from sheets.history import queries, write_ups
from sheets.history.recap.cards import Best, CharacterCard, best, cards
from sheets.history.recap.colour import colour
from sheets.history.recap.downtime import Downtime
from sheets.history.recap.items import Farewell, Item, Section
from sheets.history.recap.news import farewells, improvements, levels_reached, new_grades, news
from sheets.history.recap.reading import Reading
from sheets.history.recap.record import Record
from sheets.models import GameSession, Note
from sheets.skills.words import Word, finished

MOST_HIGHLIGHTS = 5


class Score(NamedTuple):
    name: str
    rolls: int
    successes: int
    expected: float


@dataclass
class Recap(Record):
    session: GameSession

    @cached_property
    def following(self) -> GameSession | None:
        return queries.session_after(self.session)

    @cached_property
    def period(self) -> Period:
        return queries.period_of(self.session, self.following)

    @cached_property
    def downtime(self) -> Downtime:
        """The one after it."""
        after = Downtime(self.seat, self.session, self.following)
        if self.reading.period.last >= after.period.last:
            after.reading = self.reading
        return after

    @property
    def players(self) -> list[str]:
        return list(dict.fromkeys(line.event.who for line in self.log))

    @property
    def day(self) -> str:
        # Translators: a Django date format, for "Friday 7 March 2031".
        return date_format(self.session.began.astimezone(self.seat.campaign.zone), _("l j F Y"))

    @cached_property
    def news(self) -> list[Section]:
        return news(self)

    @cached_property
    def scores(self) -> list[Score]:
        return [
            Score(
                self.name(own[0]),
                len(own),
                sum(bool(line.success) for line in own),
                sum(line.chance for line in own),
            )
            for own in sorted(self.rolls.values(), key=len, reverse=True)
        ]

    @cached_property
    def colour(self) -> list[Section]:
        return colour(self)

    @cached_property
    def new_word(self) -> Word:
        """Of the highest rating that it brought, if ratings have words."""
        grades = [item.growth.left_at for item in new_grades(self) if item.growth]
        return finished(self.rules, max(grades)) if grades else []

    @cached_property
    def best(self) -> Best | None:
        return best(self)

    @cached_property
    def farewells(self) -> list[Farewell]:
        return list(farewells(self))

    @property
    def write_up(self) -> SafeString:
        return write_ups.as_html(self.session.write_up)

    @property
    def opening(self) -> str:
        return write_ups.opening(self.session.write_up)

    @cached_property
    def remarks(self) -> list[Note]:
        return list(self.session.notes.select_related("seat").order_by("pk"))

    @cached_property
    def cards(self) -> list[CharacterCard]:
        return cards(self, (item for each in self.news + self.colour for item in each.items))

    @property
    def other_notes(self) -> list[Item]:
        """Those on entries that are no character's."""
        return [item for each in self.colour for item in each.items if not item.character]

    @cached_property
    def highlights(self) -> list[str]:
        """A few plain sentences, the biggest news first. A quiet evening has none."""
        big = [each.with_cause for each in self.farewells]
        big += [item.text for item in (*new_grades(self), *levels_reached(self))]
        big = big or [item.text for item in improvements(self)]
        won = [_("The party won {amounts}").format(amounts=self.haul.amounts)] if self.gains else []
        return big[: MOST_HIGHLIGHTS - len(won)] + won


def recap_of(session: GameSession) -> Recap:
    """It holds what anybody at the table may see."""
    return Recap(Seat.onlooker(session.campaign), session)


def recaps_of(
    sessions: Sequence[GameSession], seat: Seat, *, brief: bool = False, from_start: bool = False
) -> list[Recap]:
    """Of neighbours among the listed game sessions, oldest first, from one reading of the log.

    Brief ones know nothing of the rolls, and are good only for their highlights.
    With `from_start` the reading also serves the downtime before the first game session.
    """
    recaps = [Recap(seat, session) for session in sessions]
    for earlier, later in pairwise(recaps):
        earlier.following = later.session
    if recaps:
        first, until = recaps[0].period.first, recaps[-1].period.until
        reading = Reading(seat, Period(1 if from_start else first, until, until), brief)
        for recap in recaps:
            recap.reading = reading
    return recaps
