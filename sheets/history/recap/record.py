"""What counts in one game session, under the names that the sheets have now."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

from campaign.models import Seat
from rules.names import sort_key
from rules.system import System
from sheets.characters.events import StatusChanged
from sheets.history import queries
from sheets.history.queries import Period
from sheets.history.recap.reading import Reading, place
from sheets.history.timelines import Key, Step
from sheets.log.events import Event
from sheets.log.lines import Line
from sheets.models import GameSession, Status

Kind = TypeVar("Kind", bound=Event)


class Growth(NamedTuple):
    """What a game session did to one skill on one sheet."""

    key: Key
    name: str
    skill: str
    steps: list[Step]
    left_at: int

    def gains(self, kinds: Collection[str]) -> list[Step]:
        return [step for step in self.steps if step.kind in kinds and step.by > 0]


@dataclass
class Record:
    seat: Seat
    session: GameSession

    @property
    def rules(self) -> System:
        return self.seat.campaign.rules

    @cached_property
    def following(self) -> GameSession | None:
        return queries.session_after(self.session)

    @cached_property
    def period(self) -> Period:
        return queries.period_of(self.session, self.following)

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

    def name(self, line: Line) -> str:
        return self._name(line.character_id)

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
        name, skill = self._name(key.character), self.reading.skills[key.skill][1]
        timeline = self.reading.timelines[key]
        return Growth(key, name, skill, timeline.during(self.period), timeline.left_by(self.period))

    def _name(self, character: int | None) -> str:
        return found.name if (found := self.reading.characters.get(character)) else ""
