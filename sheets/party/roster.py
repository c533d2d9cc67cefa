"""Tonight's characters as cards and as a grid of skills, and everybody else."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Count, FilteredRelation, Q, QuerySet

from campaign import limits
from campaign.models import Campaign, Seat
from rules.abilities import ABILITIES
from rules.names import by_name
from rules.system import System
from sheets.fields.queries import Stat, pinned_for
from sheets.models import Character, Skill
from sheets.rolling.checks import names as check_names
from sheets.tonight import queries as tonight

SMALL_PARTY = 8  # up to here, every skill has a row in the grid
MOST_CELLS = 1_200  # past this the skills are only named, and each opens on its own


# A Card, a Column and a Cell hold all that is drawn of them, since they key the cached fragments.
class Card(NamedTuple):
    pk: int
    campaign_id: int
    name: str
    colour: str
    portrait_mark: str
    class_name: str
    level: int
    hp: int
    hp_max: int
    pinned: list[Stat]
    borrower: str
    may_count: bool
    may_lend: bool

    @property
    def is_low(self) -> bool:
        return 0 < self.hp_max >= 3 * self.hp


class Column(NamedTuple):
    pk: int
    name: str


class Cell(NamedTuple):
    character: Column
    value: int | None  # None if the skill is not on their sheet
    best: bool


class Index(NamedTuple):
    """In place of a grid that would be too large: the commonest skills' keys and names."""

    skills: list[tuple[int, str]]
    has_more: bool


Grid = list[tuple[str, list[Cell]]]
Own = list[tuple[Column, list[tuple[str, int]]]]


@dataclass
class Party:
    here: list[Character]
    away: list[Character]  # in play, but not tonight
    gone: list[Character]  # retired or dead
    grid: Grid
    own: Own  # each one's skills that have no row there
    index: Index | None
    called: list[Character]  # who have yet to answer "everyone rolls"

    @property
    def in_play(self) -> int:
        return len(self.here) + len(self.away)

    @property
    def with_awards(self) -> list[Character]:
        return [character for character in self.here if character.waiting]


def read_party(campaign: Campaign) -> Party:
    everyone = campaign.characters.defer("gear", "notes", "private_notes", "awarded")
    everyone = everyone.order_by("pk").select_related("lent_to").prefetch_related("called")
    playing = [character for character in everyone if character.in_play]
    here = tonight.here(campaign, playing)
    drawn = _grid(campaign, here) if here else ([], [])
    grid, own = drawn or ([], [])
    return Party(
        here=here,
        away=by_name(each for each in playing if each not in here),
        gone=[each for each in everyone if not each.in_play],
        grid=grid,
        own=own,
        index=None if drawn else _index(campaign, here),
        called=[each for each in playing if each.open_call()],
    )


def everyone_at(campaign: Campaign, skill: Skill) -> list[Cell]:
    """One row of the grid, from the best down."""
    here, rules = tonight.here(campaign, tonight.in_play(campaign)), campaign.rules
    values = dict(skill.sheet_skills.values_list("character", "value"))
    unused = rules.untrained if skill.listed else None
    row = {Column(each.pk, each.name): values.get(each.pk, unused) for each in by_name(here)}
    cells = _cells(rules, row) if row else []
    return sorted(cells, key=lambda cell: -(rules.untrained if cell.value is None else cell.value))


def _skills(campaign: Campaign, here: list[Character]) -> QuerySet[Any]:
    """Those on these sheets, joined to each `row` that holds one."""
    theirs = Q(sheet_skills__character__in=[each.pk for each in here])
    found = campaign.skills.annotate(row=FilteredRelation("sheet_skills", condition=theirs))
    return found.filter(Q(listed=True) | Q(row__isnull=False))


def _grid(campaign: Campaign, here: list[Character]) -> tuple[Grid, Own] | None:
    """None if it would be too large.

    In a large party, a skill that few have is listed by character: its row would be empty.
    """
    found = _skills(campaign, here).values_list("name", "listed", "row__character", "row__value")
    if len(found := found[: MOST_CELLS + 1]) > MOST_CELLS:
        return None
    skills: dict[tuple[str, bool], dict[int, int]] = {}
    for name, listed, character, value in found:
        values = skills.setdefault((name, listed), {})
        if character:
            values[character] = value

    columns, rules = [Column(each.pk, each.name) for each in here], campaign.rules
    grid: Grid = []
    own = defaultdict(list)
    for (name, listed), values in by_name(skills.items(), lambda row: row[0][0]):
        if listed or len(here) <= SMALL_PARTY or 2 * len(values) >= len(here):
            unused = rules.untrained if listed else None
            grid.append((name, _cells(rules, {c: values.get(c.pk, unused) for c in columns})))
            if len(grid) * len(here) > MOST_CELLS:
                return None
        else:
            for character, value in values.items():
                own[character].append((name, value))
    return grid, [(each, own[each.pk]) for each in columns if each.pk in own]


def _index(campaign: Campaign, here: list[Character]) -> Index:
    counted = _skills(campaign, here).annotate(sheets=Count("row"))
    commonest = counted.order_by("-listed", "-sheets", "folded").values_list("pk", "name")
    most = limits.SKILLS_ON_SHEET
    found = list(commonest[: most + 1])
    return Index(by_name(found[:most], lambda skill: skill[1]), has_more=len(found) > most)


def _cells(rules: System, values: dict[Column, int | None]) -> list[Cell]:
    """The best are those with the best chance, if they are trained and somebody is worse."""
    grades = [rules.grade_start(rules.untrained if v is None else v) for v in values.values()]
    top = max(grades)
    stands_out = top > max(rules.untrained, min(grades))
    return [
        Cell(character, value, stands_out and grade == top)
        for (character, value), grade in zip(values.items(), grades, strict=True)
    ]


def cards(seat: Seat, party: Party) -> list[Card]:
    pinned = pinned_for(seat.campaign)
    return [
        Card(
            pk=each.pk,
            campaign_id=each.campaign_id,
            name=each.name,
            colour=each.colour,
            portrait_mark=each.portrait_mark,
            class_name=each.class_name,
            level=each.level,
            hp=each.hp,
            hp_max=each.hp_max,
            pinned=pinned.get(each.pk, []),
            borrower=each.borrower.name if each.borrower else "",
            may_count=each.is_played_by(seat),
            may_lend=each.is_owned_by(seat),
        )
        for each in party.here
    ]


def checks(campaign: Campaign, party: Party) -> list[str]:
    """What the GM can call for besides a skill: the saves, and abilities if anybody has scores."""
    unscored = set(ABILITIES).difference(*(each.scores for each in party.here))
    return [name for name in check_names(campaign) if name not in unscored]
