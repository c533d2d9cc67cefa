"""The recap of a game session. It is the same for the GM and the players, but for the odds."""

from functools import cached_property
from typing import NamedTuple

from sheets.history.recap.colour import colour
from sheets.history.recap.items import Section
from sheets.history.recap.news import news
from sheets.history.recap.record import Record


class Score(NamedTuple):
    name: str
    rolls: int
    successes: int
    expected: float


class Recap(Record):
    @property
    def players(self) -> list[str]:
        return list(dict.fromkeys(line.event.who for line in self.log))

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
