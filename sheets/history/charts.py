"""The figures behind the charts, and their coordinates."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, Sum
from django.utils.translation import gettext as _

from campaign.models import Campaign
from rules.system import System
from sheets.characters.events import Created
from sheets.log.events import Undone
from sheets.log.figures import counted_rolls, struck_out
from sheets.models import Character, Counter
from sheets.party.queries import read_party
from sheets.skills.queries import Row, sheet_rows

MOST_POINTS = 24
LEFT, RIGHT, TOP, GRADE_HEIGHT = 62, 288, 10, 30  # in a drawing 300 wide


class Point(NamedTuple):
    label: str
    last_entry: int


def points(campaign: Campaign) -> list[Point]:
    """The start, the ends of evenly spaced game sessions, and now."""
    sessions = list(
        campaign.game_sessions.order_by("number").values_list("number", "first_entry", "last_entry")
    )
    every = -(-len(sessions) // MOST_POINTS) or 1
    now = campaign.last_entry
    ends = [Point(str(number), last or now) for number, _, last in sessions[::-every][::-1]]
    return [Point(_("Start"), sessions[0][1] - 1 if sessions else 0), *ends, Point(_("Now"), now)]


@dataclass
class Climb:
    """One skill's value at each point."""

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
    def height(self) -> int:
        return self.y(self.grades[0]) + 22

    @property
    def path(self) -> str:
        width = (RIGHT - LEFT) / (len(self.values) - 1)
        steps = (f"H{LEFT + n * width:.0f}V{self.y(v)}" for n, v in enumerate(self.values))
        return f"M{LEFT} {self.y(self.values[0])}{''.join(steps)}"

    @property
    def end(self) -> int:
        return self.y(self.values[-1])


def climbs(character: Character, at: list[Point]) -> list[Climb]:
    """The skills that have moved since the character was made."""
    campaign, changes = character.campaign, defaultdict(list)
    effects = character.effects.filter(counter=Counter.SKILL).exclude(entry__kind=Undone.kind)
    for skill, number, kind, before, after in effects.exclude(
        entry__in=struck_out(campaign)
    ).values_list("skill", "entry__number", "entry__kind", "before", "after"):
        changes[skill].append((0 if kind == Created.kind else number, after - before))

    def value(row: Row, point: Point) -> int:
        """Worked back from the sheet, so that the line ends where the sheet stands."""
        since = sum(by for number, by in changes[row.pk] if number > point.last_entry)
        return min(max(row.value - since, 0), max(campaign.rules.top, row.value))

    found = [
        Climb(campaign.rules, row, [value(row, point) for point in at])
        for row in sheet_rows(character)
    ]
    return [climb for climb in found if len(set(climb.values)) > 1]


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
    used = {tally.name for tally in skills.values()}
    unused = [name for name, _ in read_party(campaign).grid if name not in used]
    return PartyPace(scaled(list(characters.values())), scaled(list(skills.values())), unused)


def scaled(tallies: list[Tally]) -> list[Tally]:
    longest = max((max(tally.earned, tally.expected) for tally in tallies), default=0) or 1
    for tally in tallies:
        tally.bar, tally.notch = (
            round(98 * n / longest, 1) for n in (tally.earned, tally.expected)
        )
    return sorted((tally for tally in tallies if tally.rolls), key=lambda t: (-t.rolls, t.name))
