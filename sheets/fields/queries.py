"""What the Stats tab, the sheet's header and the party's cards show."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

from django.db.models import FilteredRelation, Q

from campaign.models import Campaign
from rules.abilities import HIGHEST, LOWEST, modifier
from rules.words import signed
from sheets.fields.pools import Pool, PoolAmount
from sheets.fields.values import as_number, shown
from sheets.models import Character, FieldKind, FieldValue, SheetField

COLUMNS = ("pk", "name", "group", "kind", "dice", "pinned")
SIGNS = {FieldKind.OVER.value: "≥", FieldKind.UNDER.value: "≤", FieldKind.POOL.value: "≤"}


class Stat(NamedTuple):
    """A field, with what one sheet has in it."""

    pk: int
    name: str
    group: str
    kind: str
    dice: str
    pinned: bool
    text: str | None

    @property
    def pool(self) -> Pool | None:
        return Pool.stored(self.text or "") if self.kind == FieldKind.POOL else None

    @property
    def amount(self) -> PoolAmount | None:
        return self.pool and PoolAmount(self.name, self.pool)

    @property
    def shown(self) -> str:
        return shown(str(self.pool or self.text or ""))

    @property
    def is_words(self) -> bool:
        if self.kind == FieldKind.POOL:
            return bool(self.text and not self.pool)
        return self.kind == FieldKind.TEXT or bool(self.text and as_number(self.text) is None)

    @property
    def way(self) -> str:
        return f"{self.dice} {SIGNS[self.kind]}" if self.dice and self.kind in SIGNS else ""

    @property
    def roll(self) -> str:
        """Of a check that has its number, or of what is left in a pool."""
        if not (self.way and self.text) or self.is_words:
            return ""
        return f"{self.way} {self.pool.now if self.pool else self.text}"


class Group(NamedTuple):
    name: str
    stats: list[Stat]

    @property
    def check(self) -> Stat | None:
        """The first, if they are all checks that roll alike, so that the heading can say how."""
        first = self.stats[0]
        return first if first.way and all(stat.way == first.way for stat in self.stats) else None


class Score(NamedTuple):
    """An ability, by its label, with what one sheet has in it."""

    name: str
    score: int | None
    die: int

    @property
    def modifier(self) -> str:
        if not (self.score and LOWEST <= self.score <= HIGHEST) or self.die == 100:
            return ""
        points = modifier(self.score)
        return signed(points) if points else "±0"

    @property
    def dice(self) -> str:
        return f"d{self.die}"

    @property
    def roll(self) -> str:
        return f"{self.dice} ≤ {self.score}"


Grouped = TypeVar("Grouped", SheetField, Stat)


def by_group(fields: Iterable[Grouped]) -> dict[str, list[Grouped]]:
    groups = defaultdict(list)
    for field in fields:
        groups[field.group].append(field)
    return dict(groups)


def stats_of(character: Character) -> list[Stat]:
    own = FilteredRelation("field_values", condition=Q(field_values__character=character.pk))
    fields = SheetField.objects.filter(campaign=character.campaign_id).annotate(own=own)
    return [Stat(*row) for row in fields.values_list(*COLUMNS, "own__text")]


def scores_of(campaign: Campaign, scores: Mapping[str, int]) -> list[Score]:
    die = campaign.rules.options.check_die
    return [Score(each.label, scores.get(each.key), die) for each in campaign.abilities]


def on_sheet(character: Character) -> dict[str, Any]:
    stats, scores = stats_of(character), scores_of(character.campaign, character.scores)
    return {
        "field_groups": [Group(*group) for group in by_group(stats).items()],
        "has_pools": any(stat.pool for stat in stats),
        "pinned": [stat for stat in stats if stat.pinned and stat.text],
        "abilities": scores if any(each.score for each in scores) else [],
    }


def pinned_for(campaign: Campaign) -> dict[int, list[Stat]]:
    """By the character's key. Empty fields are left out."""
    values = FieldValue.objects.filter(field__campaign=campaign, field__pinned=True)
    rows = values.order_by("field__position", "field").values_list(
        "character", *(f"field__{column}" for column in COLUMNS), "text"
    )
    pinned = defaultdict(list)
    for character, *row in rows:
        pinned[character].append(Stat(*row))
    return dict(pinned)
