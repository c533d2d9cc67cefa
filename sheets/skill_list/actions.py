"""The campaign's list of skills, and their spellings (B1)."""

from collections import defaultdict
from collections.abc import Iterable

from django.utils.translation import gettext as _

from campaign.access import require_gm
from campaign.writes import Write, action
from rules.names import by_name, pick, spelling
from rules.refusal import Refusal
from sheets.characters.events import Corrected
from sheets.log.ledger import Ledger, sheet_skill_of
from sheets.log.record import record
from sheets.models import Character, SheetSkill, Skill
from sheets.skills.events import SkillsChanged
from sheets.skills.names import check_room, skill_named
from sheets.training.progress import end_outgrown, end_outgrown_after


@action
def rename_skill(write: Write, skill: Skill, name: str) -> None:
    require_gm(write.seat)
    others = write.campaign.skills.filter(merged_into=None).exclude(pk=skill.pk)
    if taken := pick(name, others):
        raise Refusal(
            _("There is a skill called {name} already. Merge the two instead.").format(name=taken),
            "B1",
        )
    if name != skill.name:
        was, skill.name, skill.folded = skill.name, name, spelling(name)
        skill.save()
        record(write, SkillsChanged(renamed=was), skill=skill)


@action
def merge_skills(write: Write, other: Skill, into: Skill) -> None:
    """Make two skills one. Where a sheet has both, the higher value stands."""
    require_gm(write.seat)
    if other == into:
        raise Refusal(_("Pick a different skill to merge it into."), "B1")
    record(write, SkillsChanged(merged=other.name), skill=into)
    standing = _higher_values(write, other, into)
    into.listed, into.ability = into.listed or other.listed, into.ability or other.ability
    into.save()
    other.spellings.update(merged_into=into)
    other.merged_into, other.listed = into, False
    other.save()
    write.campaign.characters.filter(called__skill=other).update(called=None)
    for taught in other.mentor_skills.all():
        kept, _created = taught.mentor.skills.get_or_create(skill=into, defaults={"value": 0})
        kept.value, kept.shared = max(kept.value, taught.value), kept.shared or taught.shared
        kept.save()
        taught.delete()
    olds = {old.character_id: old for old in other.sheet_skills.all()}
    other.sheet_skills.all().delete()
    for character, value in standing.items():
        row, ledger = sheet_skill_of(write, character, into), Ledger(write)
        ledger.set_skill(row, value)
        if old := olds.get(character.pk):
            row.chosen = row.chosen or old.chosen
            ledger.set_bar(
                row,
                (row.barred or old.barred) and value < write.campaign.rules.untrained,
            )
            row.save()
        if ledger.effects:
            entry = ledger.log(Corrected(merged=(other.name, into.name)), character)
            end_outgrown_after(write, entry)
    # Last, so that no gap is measured while only one of its two sheets has been merged.
    other.courses.update(skill=into)
    end_outgrown(write, [into.pk])
    check_room(write.campaign)


def _higher_values(write: Write, *skills: Skill) -> dict[Character, int]:
    """For each sheet that has used one. A listed skill is on it too, untrained if unused (B1)."""
    used: dict[Character, dict[int, int]] = defaultdict(dict)
    rows = SheetSkill.objects.filter(skill__in=skills).select_related("character")
    for row in rows.order_by("character"):
        used[row.character][row.skill_id] = row.value
    listed = {skill.pk: write.campaign.rules.untrained for skill in skills if skill.listed}
    return {character: max((listed | values).values()) for character, values in used.items()}


@action
def set_list(write: Write, names: Iterable[str]) -> None:
    """Choose the skills on every sheet. One taken off stays on the sheets that have used it."""
    require_gm(write.seat)
    wanted = {skill_named(write, name) for name in names}
    current = set(write.campaign.skills.filter(listed=True))
    added, removed = wanted - current, current - wanted
    Skill.objects.filter(pk__in=[skill.pk for skill in added]).update(listed=True)
    Skill.objects.filter(pk__in=[skill.pk for skill in removed]).update(listed=False)
    check_room(write.campaign)
    if added or removed:
        record(write, SkillsChanged(added=_names(added), removed=_names(removed)))


def _names(skills: Iterable[Skill]) -> tuple[str, ...]:
    return tuple(by_name(skill.name for skill in skills))
