"""What “everyone rolls” can call for other than a skill: a field with dice, or an ability (D2)."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.models import Campaign
from rules import notation
from sheets.fields.queries import COLUMNS, Score, Stat
from sheets.models import Character, FieldKind, SheetField
from sheets.rolling.calls import name_now


def names(campaign: Campaign) -> list[str]:
    fields = campaign.sheet_fields.exclude(dice="").values_list("name", flat=True)
    return list(dict.fromkeys([*fields, *(each.label for each in campaign.abilities)]))


def rolls_of(characters: Sequence[Character], check: str) -> dict[Character, notation.Roll]:
    """For those who have a number for it. A field that is named like an ability comes first."""
    fields = SheetField.objects.filter(name=check).exclude(dice="")
    values = fields.filter(field_values__character__in=characters).values_list(
        "field_values__character", *COLUMNS, "field_values__text"
    )
    written = {character: Stat(*row).roll for character, *row in values}
    rolls = {}
    for character in characters:
        keys = (each.key for each in character.campaign.abilities if each.label == check)
        score = character.scores.get(next(keys, ""))
        die = character.campaign.rules.options.check_die
        if text := written.get(character.pk) or (score and Score(check, score, die).roll):
            rolls[character] = replace(notation.read(text), label=check)
    return rolls


def as_it_stands(character: Character, tapped: notation.Roll) -> notation.Roll:
    """A pool's button may be older than the spending, or the rename, that came just before it."""
    if not (tapped.target and tapped.target.under):
        return tapped
    pools = character.campaign.sheet_fields.filter(kind=FieldKind.POOL)
    name, known = tapped.label, set(pools.values_list("name", flat=True))
    if known and name not in known and name not in names(character.campaign):
        name = name_now(character.campaign_id, name)
    return rolls_of([character], name).get(character, tapped) if name in known else tapped
