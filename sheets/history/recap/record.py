"""What counts in one game session or downtime, under the names that the sheets have now."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

from django.utils.translation import gettext as _

from campaign.models import Seat
from rules.names import sort_key
from rules.system import System
from rules.words import figure
from sheets.characters.events import StatusChanged
from sheets.chronicle import treasure
from sheets.chronicle.periods import Period
from sheets.chronicle.timelines import Key, Step
from sheets.chronicle.treasure import Gain
from sheets.clock.events import ClockMoved
from sheets.history.recap.reading import Reading, place
from sheets.log.events import Event, Undone
from sheets.log.lines import Line
from sheets.models import Status

Kind = TypeVar("Kind", bound=Event)


class Growth(NamedTuple):
    """What a game session did to one skill on one sheet."""

    key: Key
    name: str
    skill: str
    steps: list[Step]
    gains: list[Step]  # those that were earned and stood
    left_at: int


@dataclass
class Record:
    seat: Seat

    @cached_property
    def rules(self) -> System:
        return self.reading.rulings.at(self.period.last)

    @cached_property
    def period(self) -> Period:
        raise NotImplementedError

    @cached_property
    def reading(self) -> Reading:
        return Reading(self.seat, self.period)

    @cached_property
    def log(self) -> list[Line]:
        log, (first, last, _until) = self.reading.log, self.period
        return log[bisect_left(log, first, key=place) : bisect_right(log, last, key=place)]

    @cached_property
    def standing(self) -> list[Line]:
        return [line for line in self.log if not line.undone]

    def of_kind(self, kind: type[Kind]) -> list[tuple[Line, Kind]]:
        return [(line, line.event) for line in self.standing if isinstance(line.event, kind)]

    @cached_property
    def rolls(self) -> dict[int | None, list[Line]]:
        """Each character's rolls that count."""
        by_character = defaultdict(list)
        for line in self.standing:
            if line.success is not None and not line.practice:
                by_character[line.character_id].append(line)
        return by_character

    @cached_property
    def departures(self) -> list[tuple[Line, StatusChanged]]:
        changes = (each for each in self.of_kind(StatusChanged) if not each[1].in_making)
        latest = {line.character_id: (line, now) for line, now in changes}
        return [(line, now) for line, now in latest.values() if now.status != Status.ACTIVE]

    @cached_property
    def gains(self) -> list[Gain]:
        return treasure.gains((line.number, line.event) for line in self.standing)

    @property
    def haul(self) -> Gain:
        return treasure.total(self.gains)

    @cached_property
    def spending(self) -> list[Gain]:
        return treasure.spending(line.event for line in self.standing)

    @property
    def spent(self) -> int:
        return treasure.total(self.spending).coin

    @property
    def days(self) -> int:
        return sum(move.days for _line, move in self.of_kind(ClockMoved))

    @property
    def game_days(self) -> str:
        """Those that it reached over, if the table keeps time."""
        done = (line for line in self.standing if line.kind != Undone.kind)
        moves = [move for _line, move in self.of_kind(ClockMoved)]
        # Any other entry may be of a day that was undone since.
        days = [time.day for move in moves for time in (move.before, move.after)]
        days = days or sorted(line.game_day for line in done if line.game_day)[:1]
        if not days:
            return ""
        said = _("Day {number}") if min(days) == max(days) else _("Days {number} to {last}")
        return said.format(number=figure(min(days)), last=figure(max(days)))

    def name(self, line: Line) -> str:
        return self.name_of(line.character_id)

    def key(self, line: Line) -> Key:
        return self.reading.key(line.character_id, line.skill_id)

    def skill(self, line: Line) -> str:
        return self.reading.skills.get(line.skill_id, (0, ""))[1]

    @cached_property
    def growth(self) -> dict[Key, Growth]:
        """Of each skill that was rolled or changed, in alphabetical order."""
        first, _last, until = self.period
        keys = {self.key(line) for own in self.rolls.values() for line in own if line.skill_id}
        keys |= {key for number, key in self.reading.changed if first <= number <= until}
        grown = map(self._growth, keys)
        in_order = sorted(grown, key=lambda each: (sort_key(each.name), sort_key(each.skill)))
        return {each.key: each for each in in_order}

    def _growth(self, key: Key) -> Growth:
        name, skill = self.name_of(key.character), self.reading.skills[key.skill][1]
        timeline, period = self.reading.timelines[key], self.period
        steps, gains = timeline.during(period), timeline.gains(period)
        return Growth(key, name, skill, steps, gains, timeline.left_by(period))

    def name_of(self, character: int | None) -> str:
        return found.name if (found := self.reading.characters.get(character)) else ""
