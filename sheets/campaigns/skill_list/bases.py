"""A new base moves a skill on every sheet where it was never typed or raised (K1)."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from campaign.writing.writes import Write
from rules.names import by_name
from sheets.characters.events import Corrected, Created
from sheets.log.ledger import Ledger
from sheets.models import Counter, Effect, SheetSkill, Skill
from sheets.skills.events import SkillsChanged


class Base(NamedTuple):
    number: int
    never_ticks: bool


def move_bases(write: Write, bases: Mapping[Skill, Base]) -> None:
    changed = [skill for skill in by_name(bases) if (skill.base, skill.never_ticks) != bases[skill]]
    if not changed:
        return
    moved = {skill.pk for skill in changed if skill.base != bases[skill].number}
    for skill in changed:
        skill.base, skill.never_ticks = bases[skill]
    Skill.objects.bulk_update(changed, ["base", "never_ticks"])
    ledger, own = Ledger(write), _typed_or_raised(moved)
    rows = SheetSkill.objects.filter(skill__in=changed, character__undone=False).order_by("pk")
    for row in rows.select_related("character", "skill"):
        if row.skill_id in moved and (row.character_id, row.skill_id) not in own:
            ledger.set_skill(row, bases[row.skill].number)
        ledger.set_tick(row, row.ticked)
    ledger.log(SkillsChanged(bases=tuple((skill.name, *bases[skill]) for skill in changed)))


def _typed_or_raised(skills: Collection[int]) -> set[tuple[int, int]]:
    """Each character and skill."""
    standing = Effect.objects.filter(
        skill__in=skills, counter=Counter.SKILL, entry__undo=None, entry__undoes=None
    )
    found = set()
    for character, skill, kind, before, after, joined in standing.order_by("pk").values_list(
        "character", "skill", "entry__kind", "before", "after", "joined"
    ):
        if kind == Corrected.kind and before == after and not joined:  # its box was emptied
            found.discard((character, skill))
        elif kind in (Created.kind, Corrected.kind) or (
            before != after and kind != SkillsChanged.kind
        ):
            found.add((character, skill))
    return found
