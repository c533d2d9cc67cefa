"""A new base moves a skill on every sheet where it was never typed or raised (K1)."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from campaign.models import Campaign
from campaign.writing.writes import Write
from rules.names import by_name
from rules.skill_lines import Line
from sheets.log.bases import typed_or_raised
from sheets.log.ledger import Ledger
from sheets.models import SheetSkill, Skill, Stage
from sheets.skills.events import SkillsChanged
from sheets.skills.names import finder
from sheets.training.queries import would_end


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
    ledger, own = Ledger(write), typed_or_raised(moved)
    rows = SheetSkill.objects.filter(skill__in=changed, character__undone=False).order_by("pk")
    for row in rows.select_related("character", "skill"):
        if row.skill_id in moved and (row.character_id, row.skill_id) not in own:
            ledger.set_skill(row, bases[row.skill].number)
        if row.skill.never_ticks:
            ledger.set_tick(row, False)
    ledger.log(SkillsChanged(bases=tuple((skill.name, *bases[skill]) for skill in changed)))


def losses(campaign: Campaign, lines: Iterable[Line]) -> list[str]:
    """The ticks that a new list would clear and the courses that it would end, for good."""
    find, rules, found = finder(campaign), campaign.rules, []
    bases = {
        skill: base
        for line in lines
        if (skill := find(line.name))
        if (base := Base(rules.starts_at(line.number), line.never_ticks))
        != (skill.base, skill.never_ticks)
    }
    own = typed_or_raised([skill.pk for skill in bases])
    ticked = SheetSkill.objects.filter(skill__in=bases, ticked=True).order_by("pk")
    for row in ticked.select_related("character", "skill"):
        number, never_ticks = bases[row.skill]
        if never_ticks or (number >= rules.top and (row.character_id, row.skill_id) not in own):
            found.append(_("{name}’s tick in {skill}").format(name=row.character, skill=row.skill))
    for course in campaign.courses.filter(stage=Stage.OPEN, skill__in=bases).order_by("pk"):
        follows = (course.student_id, course.skill_id) not in own
        if follows and would_end(course.student, {course.skill: bases[course.skill].number}):
            said = _("{student}’s course in {skill} with {teacher}")
            found.append(
                said.format(student=course.student, skill=course.skill, teacher=course.teacher)
            )
    return found
