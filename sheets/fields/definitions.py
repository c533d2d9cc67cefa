"""What a field may be, and the set that old-school games start with."""

from collections.abc import Collection, Iterable
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaign import limits
from campaign.models import Campaign
from rules import notation
from rules.abilities import USUAL, Ability
from rules.language import in_each_language
from rules.names import fold, pick, tidy
from rules.refusal import Refusal
from sheets.models import FieldKind, SheetField

SETTINGS = ("name", "group", "kind", "dice", "pinned")
USUAL_DICE = "d20"
# The headings that a spreadsheet has already, and so the things that a sheet has.
BUILT_IN = (
    *("Name", "Player", "Class", "Thief", "Slots", "Background", "Guild", "Status", "Colour"),
    *("Level", "XP", "XP mark", "HP", "Max HP", "Coin", "Gear", "Notes", "Private notes"),
)


def old_school() -> list[dict[str, Any]]:
    saves = [
        pgettext("saving throw", "Death"),
        pgettext("saving throw", "Wands"),
        pgettext("saving throw", "Paralysis"),
        pgettext("saving throw", "Breath"),
        pgettext("saving throw", "Spells"),
    ]
    group = pgettext("saving throws", "Saves")
    return [
        {"name": pgettext("armour class", "AC"), "pinned": True},
        {"name": pgettext("movement rate", "Move")},
        {"name": _("Condition"), "kind": FieldKind.TEXT, "pinned": True},
        *({"name": save, "group": group, "kind": FieldKind.OVER, "dice": "d20"} for save in saves),
    ]


def stand_in(name: str, fields: Collection[SheetField]) -> SheetField | None:
    """The field of that name or, for one of the old-school set, of its name in any language."""
    names = [[each["name"] for each in said] for said in in_each_language(old_school)]
    alike = next((same for same in zip(*names, strict=True) if name in same), ())
    return next(filter(None, (pick(each, fields, heading) for each in (name, *alike))), None)


def old_school_missing(campaign: Campaign) -> list[dict[str, Any]]:
    fields, abilities = list(campaign.sheet_fields.all()), ability_names(campaign.all_abilities)
    lacking = (each for each in old_school() if not stand_in(each["name"], fields))
    return [each for each in lacking if not pick(each["name"], abilities)]


def heading(field: SheetField) -> str:
    """Its name as a spreadsheet reads it, where “AC:” is AC."""
    return field.name.rstrip(":")


def ability_names(abilities: Iterable[Ability]) -> list[str]:
    """All that they answer to, in a call or in a spreadsheet."""
    return [name for each in abilities for name in (each.label, each.key)]


def check_name(name: str, others: Collection[SheetField], abilities: Iterable[Ability]) -> None:
    if len(name) > limits.NAME or not fold(name):
        raise Refusal(
            _("Give the field a name of up to {most} characters.").format(most=limits.NAME)
        )
    if taken := pick(
        name.rstrip(":"), [*BUILT_IN, *ability_names(abilities), *map(heading, others)]
    ):
        raise Refusal(_("Every sheet has {name} already. Choose another name.").format(name=taken))
    if fold(name).startswith("skill:"):
        raise Refusal(_("In a spreadsheet, “Skill:” marks a skill. Choose another name."))


def dice_for(kind: str, typed: str) -> str:
    """A check always has dice, and a pool may."""
    if not (kind in (FieldKind.OVER, FieldKind.UNDER) or (kind == FieldKind.POOL and typed)):
        return ""
    roll = notation.read(typed or USUAL_DICE)
    if roll.target or roll.label or len(str(roll)) > limits.NAME:
        only = _("Type just the dice, like d20 or 2d6. Each sheet has its own number to beat.")
        raise Refusal(only, "D1")
    return str(roll)


def checked(
    field: SheetField, others: Collection[SheetField], abilities: Iterable[Ability] = USUAL
) -> SheetField:
    """Tidied, and in a group that is there already if it is called the same."""
    field.name = tidy(field.name)
    check_name(field.name, others, abilities)
    field.group = pick(field.group, (other.group for other in others)) or tidy(field.group)
    field.dice = dice_for(field.kind, field.dice)
    return field
