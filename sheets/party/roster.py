"""Tonight's characters as cards and as a grid of skills, and everybody else."""

from collections import defaultdict
from functools import cached_property, partial
from typing import Any, NamedTuple

from django.db.models import Count, FilteredRelation, Q, QuerySet

from campaign import limits
from campaign.models import Campaign, Seat
from campaign.redrawing.regions import Region, cached
from rules.names import by_name
from rules.system import System
from sheets.access import in_play
from sheets.clock import queries as clock
from sheets.fields.queries import pinned_for
from sheets.models import Character, Skill
from sheets.parts import Part
from sheets.party.tonight import queries as tonight
from sheets.rolling.checks import names as check_names

SMALL_PARTY = 8  # up to here, every skill has a row in the grid
MOST_CELLS = 1_200  # past this the skills are only named, and each opens on its own


class Cell(NamedTuple):
    character: Character
    value: int | None  # None if the skill is not on their sheet
    best: bool


class Index(NamedTuple):
    """In place of a grid that would be too large: the commonest skills' keys and names."""

    skills: list[tuple[int, str]]
    has_more: bool
    commonest: list[str]


class Grid(NamedTuple):
    rows: list[Region]
    own: list[Region]  # each character's skills that have no row


class Party:
    def __init__(self, seat: Seat) -> None:
        self.seat, self.campaign = seat, seat.campaign

    @cached_property
    def everyone(self) -> list[Character]:
        found = self.campaign.characters.defer("gear", "notes", "private_notes", "awarded")
        return list(found.order_by("pk").select_related("lent_to"))

    @cached_property
    def playing(self) -> list[Character]:
        return [character for character in self.everyone if character.in_play]

    @cached_property
    def here(self) -> list[Character]:
        return tonight.here(self.campaign, self.playing)

    @cached_property
    def away(self) -> list[Character]:
        return by_name(set(self.playing).difference(self.here))

    @cached_property
    def gone(self) -> list[Character]:
        return [character for character in self.everyone if not character.in_play]

    @property
    def with_awards(self) -> list[Character]:
        return [character for character in self.here if character.waiting]

    @cached_property
    def checks(self) -> list[str]:
        """What a GM can call for besides a skill: saves, and abilities if anybody has scores."""
        scored = {key for each in self.here for key in each.scores}
        unscored = {each.label for each in self.campaign.abilities if each.key not in scored}
        return [name for name in check_names(self.campaign) if name not in unscored]

    @property
    def cards(self) -> list[Region]:
        return [self._card(character) for character in self.here]

    def _card(self, character: Character) -> Region:
        mine = character.is_played_by(self.seat)

        def read() -> dict[str, Any]:
            pinned = cached(self.campaign, "pinned", [], partial(pinned_for, self.campaign))
            shown = {
                "pinned": pinned.get(character.pk),
                "timers": clock.shown(self.seat, character.pk),
            }
            return shown | {"character": character, "may_count": mine}

        parts, about = [Part.HP.of(character), Part.CLOCK], (character.pk, mine)
        return Region(self.seat, "party/card.html", parts, read, about, is_public=True)

    @cached_property
    def grid(self) -> Grid | None:
        """None if it would be too large.

        In a large party, a skill that few have is listed by character: its row would be empty.
        """
        columns = ("pk", "name", "listed", "base", "row__character", "row__value")
        if len(found := self._skills().values_list(*columns)[: MOST_CELLS + 1]) > MOST_CELLS:
            return None
        skills: dict[tuple[int, str, bool, int | None], dict[int, int]] = {}
        for pk, name, listed, base, character, value in found:
            values = skills.setdefault((pk, name, listed, base), {})
            if character:
                values[character] = value

        rows, own, here = [], defaultdict(list), self.here
        for (pk, name, listed, base), values in by_name(skills.items(), lambda row: row[0][1]):
            if listed or len(here) <= SMALL_PARTY or 2 * len(values) >= len(here):
                rows.append(self._row(Skill(pk=pk, name=name, listed=listed, base=base), values))
            else:
                for character, value in values.items():
                    own[character].append((name, value))
        if len(rows) * len(here) > MOST_CELLS:
            return None
        return Grid(rows, [self._own(each, own[each.pk]) for each in here if each.pk in own])

    def _row(self, skill: Skill, values: dict[int, int]) -> Region:
        def read() -> dict[str, Any]:
            cells = _cells(self.campaign.rules, self.here, skill, values)
            return {"skill": skill.name, "cells": cells, "is_gm": self.seat.is_gm}

        parts, about = [Part.SKILL.of(skill)], (skill.pk, self._columns)
        return Region(self.seat, "party/row.html", parts, read, about, is_public=True)

    def _own(self, character: Character, skills: list[tuple[str, int]]) -> Region:
        """Until the columns change, a skill only leaves this list, when enough others have it."""
        shown = {"character": character, "skills": skills, "is_gm": self.seat.is_gm}
        parts, about = [Part.SKILLS.of(character)], (character.pk, len(skills), self._columns)
        return Region(self.seat, "party/own.html", parts, lambda: shown, about, is_public=True)

    @cached_property
    def _columns(self) -> int:
        return hash((self.seat.is_gm, *(each.pk for each in self.here)))

    @cached_property
    def index(self) -> Index:
        counted = self._skills().annotate(sheets=Count("row"))
        commonest = counted.order_by("-listed", "-sheets", "folded").values_list("pk", "name")
        most = limits.SKILLS_ON_SHEET
        found = list(commonest[: most + 1])
        named = by_name(found[:most], lambda skill: skill[1])
        return Index(named, len(found) > most, [name for _pk, name in found[:most]])

    def _skills(self) -> QuerySet[Any]:
        """Those on tonight's sheets, joined to each `row` that holds one."""
        theirs = Q(sheet_skills__character__in=[each.pk for each in self.here])
        rows = FilteredRelation("sheet_skills", condition=theirs)
        found = self.campaign.skills.annotate(row=rows)
        return found.filter(Q(listed=True) | Q(row__isnull=False))


def everyone_at(campaign: Campaign, skill: Skill) -> list[Cell]:
    """One row of the grid, from the best down."""
    here, rules = by_name(tonight.here(campaign, in_play(campaign))), campaign.rules
    values = dict(skill.sheet_skills.values_list("character", "value"))
    cells, start = _cells(rules, here, skill, values) if here else [], rules.starts_at(skill.base)
    return sorted(cells, key=lambda cell: -(start if cell.value is None else cell.value))


def _cells(
    rules: System, party: list[Character], skill: Skill, values: dict[int, int]
) -> list[Cell]:
    """The best are those with the best chance, if they are trained and somebody is worse."""
    start = rules.starts_at(skill.base)
    grades = [rules.grade_start(values.get(each.pk, start)) for each in party]
    top, unused = max(grades), start if skill.listed else None
    stands_out = top > max(start, min(grades))
    return [
        Cell(character, values.get(character.pk, unused), stands_out and grade == top)
        for character, grade in zip(party, grades, strict=True)
    ]
