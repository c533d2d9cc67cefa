"""The figures behind the charts, and their coordinates."""

from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, Sum

from campaign.models import Campaign
from rules.names import by_name, sort_key
from rules.system import System
from sheets.history import timelines
from sheets.history.queries import Period, listed_sessions, period_of
from sheets.history.timelines import Key
from sheets.log.figures import counted_rolls
from sheets.models import Character, SheetSkill, Status
from sheets.skills.queries import Row, sheet_rows

MOST_POINTS = 24
RIGHT, TOP, GRADE_HEIGHT = 288, 10, 30  # in a drawing 300 wide
LETTER_WIDTH, GAP = 9, 8  # of the grades' names, left of the line


def points(campaign: Campaign) -> dict[int, Period]:
    """Evenly spaced game sessions up to the latest, by number."""
    sessions = list(listed_sessions(campaign))
    every = -(-len(sessions) // MOST_POINTS) or 1
    pairs = list(zip_longest(sessions, sessions[1:]))[::-every][::-1]
    return {session.number: period_of(session, following) for session, following in pairs}


@dataclass
class Climb:
    """One skill's value at the start, after each of some game sessions, and now."""

    rules: System
    skill: Row
    values: list[int]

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
        return self.y(self.grades[0]) + 22

    @property
    def path(self) -> str:
        left = self.left
        width = (RIGHT - left) / (len(self.values) - 1)
        steps = (f"H{left + n * width:.0f}V{self.y(v)}" for n, v in enumerate(self.values))
        return f"M{left} {self.y(self.values[0])}{''.join(steps)}"

    @property
    def end(self) -> int:
        return self.y(self.values[-1])


def climbs(character: Character, periods: list[Period]) -> list[Climb]:
    """The skills that have moved since the character was made."""
    campaign, rows = character.campaign, sheet_rows(character)
    found = timelines.of_skills(campaign, [character.pk], [row.pk for row in rows])

    def climb(row: Row) -> Climb:
        timeline = found[Key(character.pk, row.pk)]
        values = [timeline.start, *map(timeline.left_by, periods), row.value]
        return Climb(campaign.rules, row, values)

    return [each for each in map(climb, rows) if len(set(each.values)) > 1]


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
    sums = (
        counted_rolls(campaign)
        .values_list("character", "skill")
        .annotate(Count("pk"), Sum("earned"), Sum("expected"))
    )
    for character, spelling, rolls, earned, expected in sums:
        if character in characters and spelling in spellings:
            skill = spellings[spellings[spelling].merged_into_id or spelling]
            for tally in characters[character], skills.setdefault(skill.pk, Tally(skill.name)):
                tally.rolls += rolls
                tally.earned += earned
                tally.expected += expected * odds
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
