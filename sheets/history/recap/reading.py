"""The log over some game sessions, read once for all of their recaps."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from django.db.models.functions import Coalesce

from campaign.models import Seat
from sheets.characters.deaths import Death, deaths
from sheets.characters.events import Created, StatusChanged
from sheets.chronicle import treasure
from sheets.chronicle.periods import Period
from sheets.chronicle.rulings import Rulings
from sheets.chronicle.timelines import Key, Timeline, of_levels, of_skills
from sheets.clock.events import ClockMoved
from sheets.dice.events import DiceRevealed, DiceSealed
from sheets.gear.events import GearChanged
from sheets.levels.events import LevelChanged
from sheets.log import lines
from sheets.log.events import Unreadable
from sheets.log.lines import Line
from sheets.log.queries import notes_for
from sheets.models import Character, Counter, Effect, Entry
from sheets.models.log import Entries
from sheets.rolling.events import Revealed, Sealed
from sheets.training.events import WeekStudied

SEALED = [Sealed.kind, DiceSealed.kind]
REVEALED = [Revealed.kind, DiceRevealed.kind]
HIGHLIGHTED = (*treasure.KINDS, LevelChanged, StatusChanged, WeekStudied, ClockMoved)


def place(line: Line) -> int:
    """A revealed roll stands where it fell (B6)."""
    return line.event.stands_for or line.number


@dataclass
class Reading:
    seat: Seat
    period: Period
    brief: bool = False  # only what highlights are made of, which leaves out the rolls

    @cached_property
    def log(self) -> list[Line]:
        """In order of place. A sealed roll is left out until it is revealed."""
        parts = [self._entries.of(*HIGHLIGHTED), self._entries.of(GearChanged).having("price")]
        if not self.brief:
            parts = [self._entries.exclude(kind__in=SEALED + REVEALED), self._reveals]
        found = (line for part in parts for line in lines.read(self.seat, part))
        return sorted((line for line in found if not isinstance(line.event, Unreadable)), key=place)

    @cached_property
    def notes(self) -> dict[int, list[tuple[str, str]]]:
        """The text and the writer of each, by the place of its entry."""
        found = defaultdict(list)
        at = Coalesce("entry__reveals__number", "entry__number")
        # By their own keys, or SQLite reads every note of the campaign.
        keys = [each.values("notes") for each in (self._entries, self._reveals)]
        notes = notes_for(self.seat).filter(pk__in=keys[0].union(keys[1])).order_by("pk")
        for number, text, who in notes.values_list(at, "text", "seat__name"):
            found[number].append((text, who))
        return found

    @cached_property
    def characters(self) -> dict[int | None, Character]:
        found = self.seat.campaign.characters.only("campaign", "name", "colour", "portrait_mark")
        return {character.pk: character for character in found.order_by("pk")}

    @cached_property
    def skills(self) -> dict[int | None, tuple[int, str]]:
        """The key and the name that each spelling stands under."""
        skills = self.seat.campaign.skills.values_list(
            "pk", "merged_into", Coalesce("merged_into__name", "name")
        )
        return {pk: (merged_into or pk, name) for pk, merged_into, name in skills}

    def key(self, character: int | None, skill: int | None) -> Key:
        return Key(character or 0, self.skills.get(skill, (0, ""))[0])

    @cached_property
    def changed(self) -> list[tuple[int, Key]]:
        """Each change to a skill since its character was made, with its entry's number."""
        span = self.period.first, self.period.until
        entries = self.seat.campaign.entries.filter(number__range=span)
        entries = entries.exclude(kind__in=[Sealed.kind, Created.kind])
        effects = Effect.objects.filter(entry__in=entries, counter=Counter.SKILL)
        rows = effects.values_list("entry__number", "character", "skill")
        return [(number, self.key(character, skill)) for number, character, skill in rows]

    @cached_property
    def timelines(self) -> dict[Key, Timeline]:
        rolled = (line for line in self.log if line.skill_id and line.success is not None)
        keys = {self.key(line.character_id, line.skill_id) for line in rolled}
        keys |= {key for _number, key in self.changed}
        characters, skills = {key.character for key in keys}, {key.skill for key in keys}
        return of_skills(self.seat.campaign, characters, skills)

    @cached_property
    def levels(self) -> dict[int, Timeline]:
        changed = (line for line in self.log if line.kind == LevelChanged.kind)
        return of_levels({line.character_id or 0 for line in changed})

    @cached_property
    def rulings(self) -> Rulings:
        return Rulings(self.seat.campaign)

    @cached_property
    def deaths(self) -> dict[int, Death]:
        return {death.number: death for death in deaths(self.seat.campaign)}

    @property
    def _entries(self) -> Entries:
        span = self.period.first, self.period.last
        return self.seat.campaign.entries.filter(number__range=span)

    @property
    def _reveals(self) -> Entries:
        return Entry.objects.filter(reveals__in=self._entries.filter(kind__in=SEALED))
