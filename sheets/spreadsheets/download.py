"""A campaign's characters as rows that read back."""

from collections.abc import Iterable
from typing import Any

from campaign.models import Campaign
from rules.abilities import ABILITIES
from sheets.fields.pools import Pool
from sheets.models import Character, FieldKind, FieldValue, SheetSkill
from sheets.spreadsheets.columns import (
    KNOWN,
    OF_LEVELS,
    HitPoints,
    divider,
    in_order,
    is_guarded,
    score_key,
)
from sheets.spreadsheets.members import Member

RARE = {"Guild": "", "Status": "active", "XP mark": ""}  # left out when that is what everyone has


def members(campaign: Campaign, characters: Iterable[Character]) -> dict[Character, Member]:
    """Characters as they stand, in the shape that a row is read into."""
    listed = campaign.skills.filter(listed=True).values_list("name", "base")
    starts: dict[str, int | None] = {name: campaign.rules.starts_at(base) for name, base in listed}
    found = {each.pk: Member(_details(each), dict(starts)) for each in characters}
    on_sheets = SheetSkill.objects.filter(character__in=list(found)).order_by("pk")
    for pk, skill, value, chosen, ticked in on_sheets.values_list(
        "character", "skill__name", "value", "chosen", "ticked"
    ):
        found[pk].skills[skill] = value
        found[pk].chosen += [skill] * chosen
        found[pk].ticked += [skill] * ticked
    values = FieldValue.objects.filter(character__in=list(found))
    for pk, name, text in values.values_list("character", "field__name", "text"):
        found[pk].fields[name] = text
    return {each: found[each.pk] for each in characters}


def _without(campaign: Campaign) -> list[str]:
    """The columns that mean nothing under its rules."""
    has = {"thief": campaign.rules.levels.has_thieves, "slots": campaign.rules.levels.has_slots}
    has |= dict.fromkeys(OF_LEVELS, campaign.rules.has_levels)
    return [key for key in has if not has[key]]


def _details(character: Character) -> dict[str, Any]:
    keys = [key for key in KNOWN if key not in _without(character.campaign)]
    said = {
        key: getattr(character, key) for key in keys if getattr(character, key, None) is not None
    }
    hp = HitPoints(character.hp, character.hp_max)
    scores = {score_key(key): score for key, score in character.scores.items()}
    return said | scores | {"player": str(character.seat or ""), "hp": hp}


def rows(campaign: Campaign) -> list[list[str]]:
    # Added abilities stand with the fields, which a campaign that lacks them makes of them.
    added = [each.key for each in campaign.all_abilities if each.key not in ABILITIES]
    fields = (*added, *campaign.sheet_fields.values_list("name", flat=True))
    not_skills = (*fields, *(each.name for each in campaign.all_abilities if each.name))
    party = [
        {"Name": member.name} | dict(member.values(campaign.rules, not_skills))
        for member in members(
            campaign, campaign.characters.select_related("seat").order_by("pk")
        ).values()
    ]
    pools = campaign.sheet_fields.filter(kind=FieldKind.POOL).values_list("name", flat=True)
    for row in party:  # a spreadsheet would make a date of 9/11
        row["HP"] = row["HP"].replace("/", " of ")
        for name in pools:
            if Pool.stored(row.get(name, "")):
                row[name] = row[name].replace("/", " of ")
    headings = {column.heading for column in KNOWN.values()}.union(fields, *party)
    unused = {KNOWN[key].heading for key in _without(campaign)} | {
        heading
        for heading, usual in RARE.items()
        if all(row.get(heading, "") == usual for row in party)
    }
    between = KNOWN[divider(has_levels=campaign.rules.has_levels)].heading
    if fields:
        unused.discard(between)
    header = in_order(headings - unused, fields, between)
    table = [header, *([row.get(heading, "") for heading in header] for row in party)]
    # Reading takes one apostrophe off, so text that had one of its own gets another.
    return [["'" * is_guarded(cell) + cell for cell in row] for row in table]
