"""Changing the house rules (B8), and renaming and merging skills."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from campaign.turns import Turn
from rules.house import SWITCHES
from rules.letters import Letters
from rules.pips import Pips
from rules.refusal import Refusal
from rules.words import fold
from sheets.actions.ledger import Ledger
from sheets.actions.record import record
from sheets.actions.skills import check_room, on_sheet
from sheets.actions.teachers import end_outgrown
from sheets.models import Character, Kind, SheetSkill, Skill


def set_rules(turn: Turn, ties: Mapping[Skill, str] | None = None, **settings: Any) -> None:
    """`ties` gives skills their ability, or "" for none."""
    campaign, old = turn.campaign, turn.campaign.rules
    if settings.get("ladder", old.house.ladder) != old.house.ladder:
        raise Refusal("The ladder was fixed when the campaign was made.", "B8")
    new = replace(old, house=replace(old.house, **settings))
    if new.house.scoundrel != old.house.scoundrel and campaign.characters.filter(slots__gt=0):
        raise Refusal(
            "A character has Scoundrel slots already, so what a slot buys cannot change. "
            "Put this back as it was.",
            "B8",
        )
    changes = list(_differences(old, new))
    for skill, ability in (ties or {}).items():
        if skill.ability != ability:
            changes.append(
                (f"{skill} is tied to", skill.ability or "nothing", ability or "nothing")
            )
            skill.ability = ability
            skill.save()
    if changes:
        campaign.house_rules, campaign.rules = new.house.to_json(), new
        campaign.save(update_fields=["house_rules"])
        record(turn, Kind.RULES, facts={"settings": changes})


def _differences(old: Letters | Pips, new: Letters | Pips) -> Iterator[tuple[str, str, str]]:
    for name, switch in SWITCHES.items():
        if (was := getattr(old.house, name)) != (now := getattr(new.house, name)):
            yield switch.label, switch.choices[was], switch.choices[now]
    if isinstance(old, Letters) and isinstance(new, Letters):
        for a, b in zip(old.ladder, new.ladder, strict=True):
            if a != b:
                yield "Rating", f"{a.word} {a.dice}", f"{b.word} {b.dice}"


def rename_skill(turn: Turn, skill: Skill, name: str) -> None:
    others = turn.campaign.skills.filter(merged_into=None).exclude(pk=skill.pk)
    if taken := others.filter(folded=fold(name)).first():
        raise Refusal(f"There is a skill called {taken} already. Merge the two instead.", "B1")
    if name != skill.name:
        was, skill.name, skill.folded = skill.name, name, fold(name)
        skill.save()
        record(turn, Kind.SKILLS, skill=skill, facts={"renamed": was})


def merge_skills(turn: Turn, spelling: Skill, into: Skill) -> None:
    """Make two skills one. Where a sheet has both, the higher value stands."""
    if spelling == into:
        raise Refusal("Pick a different skill to merge it into.", "B1")
    record(turn, Kind.SKILLS, skill=into, facts={"merged": spelling.name})
    standing = _higher_values(turn, spelling, into)
    into.listed, into.ability = into.listed or spelling.listed, into.ability or spelling.ability
    into.save()
    spelling.spellings.update(merged_into=into)
    spelling.merged_into, spelling.listed = into, False
    spelling.save()
    turn.campaign.characters.filter(called__skill=spelling).update(called=None)
    for taught in spelling.mentor_skills.all():
        kept, _ = taught.mentor.skills.get_or_create(skill=into, defaults={"value": 0})
        kept.value, kept.shared = max(kept.value, taught.value), kept.shared or taught.shared
        kept.save()
        taught.delete()
    olds = {old.character_id: old for old in spelling.sheet_skills.all()}
    spelling.sheet_skills.all().delete()
    for character, value in standing.items():
        held, ledger = on_sheet(turn, character, into), Ledger(turn)
        ledger.set_skill(held, value)
        if old := olds.get(character.pk):
            held.chosen = held.chosen or old.chosen
            ledger.set_bar(
                held, (held.barred or old.barred) and value < turn.campaign.rules.untrained
            )
            held.save()
        if ledger.effects:
            facts = {"why": f"{spelling} merged into {into}", "removed": []}
            ledger.log(Kind.CORRECTION, character, facts=facts)
    # Last, so that no gap is measured while only one of its two sheets has been merged.
    spelling.courses.update(skill=into)
    end_outgrown(turn, [into.pk])
    check_room(turn.campaign)


def _higher_values(turn: Turn, *skills: Skill) -> dict[Character, int]:
    """For each sheet that has used one. A listed skill is on it too, untrained if unused (B1)."""
    used: dict[Character, dict[int, int]] = defaultdict(dict)
    rows = SheetSkill.objects.filter(skill__in=skills).select_related("character")
    for held in rows.order_by("character"):
        used[held.character][held.skill_id] = held.value
    listed = {skill.pk: turn.campaign.rules.untrained for skill in skills if skill.listed}
    return {character: max((listed | values).values()) for character, values in used.items()}
