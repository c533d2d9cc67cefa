"""The figures behind the charts, and their coordinates."""

from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from campaign.models import Campaign
from rules.names import by_name, sort_key
from rules.system import System
from sheets.chronicle import timelines
from sheets.chronicle.periods import ALWAYS, Period
from sheets.chronicle.timelines import Key, Timeline
from sheets.history import dating, sums
from sheets.history.dating import When
from sheets.history.queries import listed_sessions, period_of
from sheets.models import Character, SheetSkill, Status
from sheets.skills.queries import SkillRow, sheet_rows

MOST_POINTS, MOST_TICKS = 24, 8
RIGHT, TOP, GRADE_HEIGHT = 288, 10, 30  # in a drawing 300 wide
LETTER_WIDTH, GAP = 11, 8  # of the grades' names, left of the line


def points(campaign: Campaign) -> dict[int, Period]:
    """Evenly spaced game sessions up to the latest, by number."""
    sessions = list(
        listed_sessions(campaign).only("campaign", "number", "first_entry", "last_entry")
    )
    every = -(-len(sessions) // MOST_POINTS) or 1
    pairs = list(zip_longest(sessions, sessions[1:]))[::-every][::-1]
    return {session.number: period_of(session, following) for session, following in pairs}


@dataclass
class Climb:
    """One skill's value at the start, after each of some game sessions, and now."""

    rules: System
    skill: SkillRow
    values: list[int]
    sessions: list[int]  # their numbers
    arrived: When | None  # at its present grade, unless it has always had that

    @property
    def grade(self) -> str:
        return self.rules.grade(self.skill.value)

    @property
    def labels(self) -> list[str]:
        return [self.rules.label(value) for value in self.values]

    @property
    def grades(self) -> list[int]:
        return self.rules.grades_around(min(self.values), max(self.values))

    def y(self, value: int) -> int:
        below_top = self.rules.position(self.grades[-1]) - self.rules.position(value)
        return TOP + int(below_top * GRADE_HEIGHT)

    @property
    def rungs(self) -> list[tuple[str, int]]:
        return [(self.rules.grade(value), self.y(value)) for value in self.grades]

    @property
    def left(self) -> int:
        return GAP + LETTER_WIDTH * max(len(self.rules.grade(value)) for value in self.grades)

    @property
    def height(self) -> int:
        return self.y(self.grades[0]) + 36

    @cached_property
    def xs(self) -> list[int]:
        left, gaps = self.left, len(self.values) - 1
        return [round(left + n * (RIGHT - left) / gaps) for n in range(gaps + 1)]

    @property
    def ticks(self) -> list[tuple[int, int]]:
        """As many of the game sessions' numbers as fit, counting back from the latest."""
        every = -(-len(self.sessions) // MOST_TICKS) or 1
        return list(zip(self.sessions, self.xs[1:-1], strict=True))[::-every][::-1]

    @property
    def path(self) -> str:
        steps = (f"H{x}V{self.y(value)}" for x, value in zip(self.xs, self.values, strict=True))
        return f"M{self.left} {self.y(self.values[0])}{''.join(steps)}"

    @property
    def end(self) -> int:
        return self.y(self.values[-1])


def climbs(character: Character, periods: dict[int, Period]) -> list[Climb]:
    """The skills that have moved since the character was made."""
    campaign, rows = character.campaign, sheet_rows(character)
    found = timelines.of_skills(campaign, [character.pk], [row.pk for row in rows])
    arrivals = {key: _arrival(campaign.rules, timeline) for key, timeline in found.items()}
    dated = dating.of_entries(campaign, list(arrivals.values()))

    def climb(row: SkillRow) -> Climb:
        key = Key(character.pk, row.pk)
        values = [found[key].start, *map(found[key].left_by, periods.values()), row.value]
        return Climb(campaign.rules, row, values, list(periods), dated.get(arrivals.get(key, 0)))

    return [each for each in map(climb, rows) if len(set(each.values)) > 1]


def _arrival(rules: System, timeline: Timeline) -> int:
    """The number of the latest entry that changed the grade, or 0."""
    since_made = timeline.during(ALWAYS)
    changes = (s.entry for s in since_made if rules.rank(s.before) != rules.rank(s.after))
    return max(changes, default=0)


@dataclass
class Tally:
    name: str
    rolls: int = 0
    earned: int = 0
    expected: float = 0
    # Percentages of the chart's width.
    bar: float = 0
    notch: float = 0


class PartyPace(NamedTuple):
    characters: list[Tally]
    skills: list[Tally]
    unused: list[str]


def party_pace(campaign: Campaign, *, odds: bool) -> PartyPace:
    characters = {pk: Tally(name) for pk, name in campaign.characters.values_list("pk", "name")}
    spellings = {skill.pk: skill for skill in campaign.skills.all()}
    skills: dict[int, Tally] = {}
    for (character, spelling), summed in sums.of_rolls(campaign).items():
        if character in characters and spelling in spellings:
            skill = spellings[spellings[spelling].merged_into_id or spelling]
            for tally in characters[character], skills.setdefault(skill.pk, Tally(skill.name)):
                tally.rolls += summed.rolls
                tally.earned += summed.earned
                tally.expected += max(summed.expected, 0) * odds
    in_play = SheetSkill.objects.filter(skill=OuterRef("pk"), character__status=Status.ACTIVE)
    on_sheets = campaign.skills.filter(Q(listed=True) | Exists(in_play)).values_list("pk", "name")
    unused = by_name(name for pk, name in on_sheets if pk not in skills)
    return PartyPace(_scaled(list(characters.values())), _scaled(list(skills.values())), unused)


def _scaled(tallies: list[Tally]) -> list[Tally]:
    longest = max((max(tally.earned, tally.expected) for tally in tallies), default=0) or 1
    for tally in tallies:
        tally.bar, tally.notch = (
            round(98 * n / longest, 1) for n in (tally.earned, tally.expected)
        )
    return sorted(
        (tally for tally in tallies if tally.rolls), key=lambda t: (-t.rolls, sort_key(t.name))
    )
