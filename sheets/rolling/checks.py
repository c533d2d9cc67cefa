"""What “everyone rolls” can call for other than a skill: a field with dice, or an ability (D2)."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from campaign.models import Campaign
from rules import notation
from rules.abilities import ability_name
from rules.names import pick
from rules.refusal import Refusal
from sheets.fields.queries import COLUMNS, Score, Stat
from sheets.models import Character, FieldKind, SheetField
from sheets.skills.names import known_skill


def names(campaign: Campaign) -> list[str]:
    fields = campaign.sheet_fields.exclude(dice="").values_list("name", flat=True)
    return list(dict.fromkeys([*fields, *(each.label for each in campaign.abilities)]))


def named(campaign: Campaign, typed: str) -> str:
    """What is typed is a check only if no skill has that name."""
    alike = (each for each in names(campaign) if pick(typed, [each, ability_name(each)]))
    return check if (check := next(alike, "")) and not known_skill(campaign, typed) else ""


def not_rolled(campaign: Campaign, typed: str) -> str:
    """Why not, for a name on the sheets that would otherwise be taken for a new skill's."""
    pools = campaign.sheet_fields.filter(kind=FieldKind.POOL, dice="")
    why = ""
    if pool := pick(typed, pools.values_list("name", flat=True)):
        why = _("{name} has no dice. Give it some under Settings, Fields.").format(name=pool)
    if ability := pick(typed, [each.shown for each in campaign.all_abilities if each.left_out]):
        why = _("{name} is left out. Bring it back under Settings, Fields.").format(name=ability)
    return "" if not why or known_skill(campaign, typed) else why


def typed_roll(character: Character, typed: str) -> notation.Roll | None:
    """For a score or a field that was typed in place of a skill's name."""
    if why := not_rolled(character.campaign, typed):
        raise Refusal(why)
    if not (check := named(character.campaign, typed)):
        return None
    if roll := rolls_of([character], check).get(character):
        return roll
    none = _("{name} has no number for {check}. Fill it in under Stats.")
    raise Refusal(none.format(name=character, check=ability_name(check)), "D2")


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
    """A pool's button may be older than the spending that was sent just before it."""
    pools = character.campaign.sheet_fields.filter(name=tapped.label, kind=FieldKind.POOL)
    if not (tapped.target and tapped.target.under and pools.exists()):
        return tapped
    return rolls_of([character], tapped.label).get(character, tapped)
