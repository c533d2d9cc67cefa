"""What importing some rows would do to a campaign as it stands."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaign import limits
from campaign.models import Campaign
from rules.names import fold
from rules.refusal import Refusal
from sheets.models import Character
from sheets.skills.names import find_skill
from sheets.spreadsheets import download
from sheets.spreadsheets.columns import KNOWN, HitPoints
from sheets.spreadsheets.reading import Member, shown


@dataclass
class Update:
    """`changes` holds only what differs from the sheet. `told` puts it into words."""

    character: Character
    changes: Member
    told: list[str]


@dataclass
class Plan:
    new: list[Member]
    updates: list[Update]
    players: list[str]  # who have no seat yet


def plan_for(campaign: Campaign, members: list[Member]) -> Plan:
    spelling = _spellings(campaign, list(members[0].skills) if members else [])
    sheets = {fold(now.name): (each, now) for each, now in download.members(campaign).items()}
    seated = {fold(name): name for name in campaign.seats.values_list("name", flat=True)}
    plan = Plan([], [], [])
    for read in members:
        member = Member(
            dict(read.details),
            {spelling[skill]: value for skill, value in read.skills.items()},
            [spelling[skill] for skill in read.chosen],
        )
        if player := member.details.get("player"):
            if fold(player) not in seated:
                plan.players.append(player)
            member.details["player"] = seated.setdefault(fold(player), player)
        if fold(member.name) in sheets:
            plan.updates.append(_compare(*sheets[fold(member.name)], member))
        else:
            plan.new.append(member)
    if (total := len(sheets) + len(plan.new)) > limits.CHARACTERS:
        raise Refusal(
            _(
                "That would make {total} characters, and a campaign holds {most}. Bring in fewer."
            ).format(total=total, most=limits.CHARACTERS)
        )
    return plan


def _spellings(campaign: Campaign, headings: list[str]) -> dict[str, str]:
    """The campaign's own name for the skill under each heading."""
    first: dict[str, str] = {}
    for heading in headings:
        name = str(find_skill(campaign, heading) or heading)
        if first.setdefault(name, heading) != heading:
            raise Refusal(
                _("{first} and {heading} are one skill in this campaign. Leave one out.").format(
                    first=first[name], heading=heading
                )
            )
    return {heading: name for name, heading in first.items()}


def _compare(character: Character, now: Member, wanted: Member) -> Update:
    rules, changes, told = character.campaign.rules, Member(), []
    for key, value in wanted.details.items():
        if key == "hp" and value.full is None:
            value = HitPoints(value.now, character.hp_max or max(value.now, 0))
        if key != "name" and value != (was := now.details.get(key, "")):
            changes.details[key] = value
            change = " → ".join([shown(was) or _("none"), shown(value)])
            heading = KNOWN[key].heading
            rewritten = _("{heading} rewritten").format(heading=heading)
            told.append(rewritten if len(change) > 80 else f"{heading} {change}")
    for skill, value in wanted.skills.items():
        before, after = (
            rules.label(rules.untrained if each is None else each)
            for each in (now.skills.get(skill), value)
        )
        if before != after or (value is not None and skill not in now.skills):
            changes.skills[skill] = value
            told.append(
                f"{skill} {before} → {after}"
                if before != after
                else _("{skill} added").format(skill=skill)
            )
    if wanted.chosen and {*wanted.chosen} != {*now.chosen}:
        changes.chosen = wanted.chosen
        told.append(_("chosen skills now {skills}").format(skills=", ".join(wanted.chosen)))
    return Update(character, changes, told)
