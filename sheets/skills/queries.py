"""The skills of a sheet, and of a campaign."""

from typing import NamedTuple

from django.db.models import Exists, FilteredRelation, OuterRef, Q, QuerySet

from campaign.models import Campaign
from rules.names import by_name
from sheets.models import Character, Entry, SheetSkill, Skill


class Row(NamedTuple):
    """A skill as a sheet shows it. `pk` is the campaign's skill."""

    pk: int
    name: str
    value: int
    chosen: bool = False
    barred: bool = False


def sheet_rows(character: Character) -> list[Row]:
    """The campaign's list and the character's own skills, in alphabetical order (B1)."""
    own = FilteredRelation("sheet_skills", condition=Q(sheet_skills__character=character.pk))
    found = (
        Skill.objects.annotate(own=own)
        .filter(Q(listed=True) | Q(own__isnull=False), campaign=character.campaign_id)
        .values_list("pk", "name", "own__value", "own__chosen", "own__barred")
    )
    untrained = character.campaign.rules.untrained
    return [
        Row(pk, name, untrained if value is None else value, bool(chosen), bool(barred))
        for pk, name, value, chosen, barred in by_name(found, lambda row: row[1])
    ]


def listed_names(campaign: Campaign) -> list[str]:
    return by_name(campaign.skills.filter(listed=True).values_list("name", flat=True))


def known_skills(campaign: int) -> QuerySet[Skill]:
    """Those that the table knows of. A skill that only a hidden mentor has is a secret too."""
    on_a_sheet = Exists(SheetSkill.objects.filter(skill=OuterRef("pk")))
    in_the_log = Exists(Entry.objects.filter(skill=OuterRef("pk")))
    known = Q(listed=True) | on_a_sheet | in_the_log
    return Skill.objects.filter(known, campaign=campaign, merged_into=None)
