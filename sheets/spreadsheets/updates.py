"""How a row differs from the sheet that it names."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from sheets.models import Character, Status
from sheets.spreadsheets.columns import ADDED, heading_of, is_score
from sheets.spreadsheets.members import Member, for_reader
from sheets.spreadsheets.vocabulary import heading_for


@dataclass
class Update:
    """`changes` holds only what differs from the sheet. `told` puts it into words."""

    character: Character
    changes: Member
    told: list[str]


def compare(
    character: Character, now: Member, wanted: Member, label: Callable[[Member, str], str]
) -> Update:
    changes, told = Member(ticked=wanted.ticked), []
    sheet = now.details.copy()
    sheet["xp_bonus"] = character.xp_bonus  # which a download leaves out
    for key, value in wanted.details.items():
        if key == "hp":
            value = value.on_sheet(now.details["hp"])
        if key != "name" and value != (was := sheet.get(key, "")):
            changes.details[key] = value
            change = " → ".join(
                [
                    for_reader(Status(was) if key == "status" else was) or _("none"),
                    for_reader(value),
                ]
            )
            if is_score(key):
                heading = character.campaign.ability_called(key.removeprefix(ADDED))
            else:
                heading = _("XP bonus") if key == "xp_bonus" else heading_for(key)
            rewritten = _("{heading} rewritten").format(heading=heading)
            told.append(rewritten if len(change) > 80 else f"{heading} {change}")
    if "level" in changes.details and "xp_mark" in wanted.details:  # or going up may use it up
        changes.details["xp_mark"] = wanted.details["xp_mark"]
    for name, text in wanted.fields.items():
        if text != now.fields.get(name):
            changes.fields[name] = text
            earlier = now.fields.get(name) or _("none")
            told.append(f"{name} {earlier} → {text}")
    scores = tuple(each.shown for each in character.campaign.all_abilities)
    for skill, value in wanted.skills.items():
        before, after = label(now, skill), label(wanted, skill)
        if before != after or (value is not None and skill not in now.skills):
            changes.skills[skill] = value
            told.append(
                f"{heading_of(skill, scores)} {before} → {after}"
                if before != after
                else _("{skill} added").format(skill=skill)
            )
    if wanted.chosen and {*wanted.chosen} != {*now.chosen}:
        changes.chosen = wanted.chosen
        told.append(_("chosen skills now {skills}").format(skills=", ".join(wanted.chosen)))
    return Update(character, changes, told)
