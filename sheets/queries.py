"""What the sheet and the party page read."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import FilteredRelation, Q

from campaign.models import Campaign
from sheets.models import Character, Kind, SheetSkill, Status

RESULTS = (Kind.ROLL, Kind.SEALED, Kind.REVEAL, Kind.BOUGHT, Kind.SPEND)


class Row(NamedTuple):
    """A skill as a sheet shows it. `pk` is the campaign's skill."""

    pk: int
    name: str
    value: int
    chosen: bool = False
    barred: bool = False


def sheet_rows(character: Character) -> list[Row]:
    """The campaign's list and the character's own skills, in alphabetical order (B1)."""
    campaign = character.campaign
    held = FilteredRelation("sheet_skills", condition=Q(sheet_skills__character=character.pk))
    found = (
        campaign.skills.annotate(held=held)
        .filter(Q(listed=True) | Q(held__isnull=False))
        .values_list("folded", "pk", "name", "held__value", "held__chosen", "held__barred")
    )
    untrained = campaign.rules.untrained
    return [
        Row(pk, name, untrained if value is None else value, bool(chosen), bool(barred))
        for _, pk, name, value, chosen, barred in sorted(found)
    ]


def listed_names(campaign: Campaign) -> list[str]:
    return sorted(campaign.skills.filter(listed=True).values_list("name", flat=True), key=str.lower)


@dataclass
class Party:
    """Everyone, and a grid of those in play. A skill that is not on a sheet is None there."""

    playing: list[Character]
    others: list[Character]
    grid: list[tuple[str, list[int | None]]]

    @property
    def with_awards(self) -> list[Character]:
        return [character for character in self.playing if character.waiting]


def party(campaign: Campaign) -> Party:
    everyone = campaign.characters.select_related("seat").defer("gear", "notes").order_by("pk")
    playing = [character for character in everyone if character.in_play]
    rows = SheetSkill.objects.filter(character__campaign=campaign, character__status=Status.ACTIVE)
    values = {(c, s): value for c, s, value in rows.values_list("character", "skill", "value")}
    used = {skill for _, skill in values}
    untrained = campaign.rules.untrained
    grid = [
        (name, [values.get((c.pk, pk), untrained if listed else None) for c in playing])
        for _, pk, name, listed in sorted(
            campaign.skills.values_list("folded", "pk", "name", "listed")
        )
        if listed or pk in used
    ]
    return Party(playing, [c for c in everyone if not c.in_play], grid)
