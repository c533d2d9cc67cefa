"""What counts in one game session, under the names that the sheets have now."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

from django.db.models import Q
from django.db.models.functions import Coalesce

from campaign.models import Seat
from rules.names import sort_key
from rules.system import System
from sheets.characters.events import StatusChanged
from sheets.dice.events import DiceRevealed, DiceSealed
from sheets.history import queries, timelines
from sheets.history.queries import Period
from sheets.history.timelines import Key, Step, Timeline
from sheets.log import lines
from sheets.log.events import Event, Unreadable
from sheets.log.lines import Line
from sheets.models import Counter, Effect, Entry, GameSession, Status
from sheets.rolling.events import Revealed, Sealed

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
    def log(self) -> list[Line]:
        """A sealed roll is left out until it is revealed, and then stands where it fell (B6)."""
        entries = self.session.entries()
        sealed = [Sealed.kind, DiceSealed.kind]
        in_the_open = entries.exclude(kind__in=[*sealed, Revealed.kind, DiceRevealed.kind])
        revealed = Entry.objects.filter(reveals__in=entries.filter(kind__in=sealed))
        parts = (lines.columns(each, gm=False) for each in (in_the_open, revealed))
        found = [line for part in lines.from_several(self.seat, *parts) for line in part]
        readable = (line for line in found if not isinstance(line.event, Unreadable))
        return sorted(readable, key=lambda line: line.event.stands_for or line.number)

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
        latest = {line.character_id: (line, now) for line, now in self.of_kind(StatusChanged)}
        return [(line, now) for line, now in latest.values() if now.status != Status.ACTIVE]

    def name(self, line: Line) -> str:
        return self._names.get(line.character_id, "")

    def key(self, line: Line) -> Key:
        return Key(line.character_id or 0, self._skills.get(line.skill_id, (0, ""))[0])

    def skill(self, line: Line) -> str:
        return self._skills.get(line.skill_id, (0, ""))[1]

    @cached_property
    def growth(self) -> dict[Key, Growth]:
        """Of each skill that was rolled or changed, in alphabetical order."""
        keys = {self.key(line) for own in self.rolls.values() for line in own if line.skill_id}
        keys |= {Key(character, self._skills[skill][0]) for character, skill in self._changed}
        characters, skills = {key.character for key in keys}, {key.skill for key in keys}
        found = timelines.of_skills(self.seat.campaign, characters, skills)
        grown = (self._growth(key, found[key]) for key in keys)
        in_order = sorted(grown, key=lambda each: (sort_key(each.name), sort_key(each.skill)))
        return {each.key: each for each in in_order}

    def _growth(self, key: Key, timeline: Timeline) -> Growth:
        name, skill = self._names.get(key.character, ""), self._skills[key.skill][1]
        return Growth(key, name, skill, timeline.during(self.period), timeline.left_by(self.period))

    @cached_property
    def _changed(self) -> list[tuple[int, int]]:
        first, last, until = self.period
        entries = self.seat.campaign.entries.filter(
            Q(number__lte=last) | Q(kind=Revealed.kind), number__range=(first, until)
        )
        effects = Effect.objects.filter(entry__in=entries, counter=Counter.SKILL)
        return list(effects.exclude(entry__kind=Sealed.kind).values_list("character", "skill"))

    @cached_property
    def _names(self) -> dict[int | None, str]:
        return dict(self.seat.campaign.characters.values_list("pk", "name"))

    @cached_property
    def _skills(self) -> dict[int | None, tuple[int, str]]:
        """The key and the name that each spelling stands under."""
        skills = self.seat.campaign.skills.values_list(
            "pk", "merged_into", Coalesce("merged_into__name", "name")
        )
        return {pk: (merged_into or pk, name) for pk, merged_into, name in skills}
