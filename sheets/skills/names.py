"""Finding a skill by its name (B1)."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import datetime

from django.db.models import Count, Max, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign import limits
from campaign.models import QUIET, Campaign
from campaign.writing.writes import Write
from rules.names import SHAPES, fold, pick, spelling, tidy
from rules.refusal import Refusal
from sheets.log.events import event_of
from sheets.log.ledger import sheet_skill_of
from sheets.models import Character, Entry, SheetSkill, Skill
from sheets.skills.events import SkillsChanged
from sheets.skills.queries import known_skills, leftovers

ODD_SHAPE = f"[{''.join(map(chr, SHAPES))}]"  # what `fold` changes and `spelling` does not


def find_skill(campaign: Campaign, name: str) -> Skill | None:
    """For many names, a `finder` is quicker."""
    found = campaign.skills.filter(folded=spelling(name), merged_into=None).first()
    if not found:
        alike = Q(folded__in=[spelling(name), fold(name)]) | Q(folded__regex=ODD_SHAPE)
        found = _best(name, campaign.skills.filter(alike))
    return found


def known_skill(campaign: Campaign, name: str) -> Skill | None:
    found = find_skill(campaign, name)
    return found and known_skills(campaign.pk).filter(pk=found.pk).first()


def finder(campaign: Campaign) -> Callable[[str], Skill | None]:
    """`find_skill` among the skills that there are now, from one query."""
    alike = defaultdict(list)
    for skill in campaign.skills.select_related("merged_into"):
        alike[fold(skill.name)].append(skill)
    return lambda name: _best(name, alike[fold(name)])


def _best(name: str, skills: Iterable[Skill]) -> Skill | None:
    """The exact spelling wins, and then a skill that stands over one that was merged away."""
    found = pick(name, sorted(skills, key=lambda skill: (bool(skill.merged_into_id), skill.pk)))
    return found and found.current


def skill_named(write: Write, name: str) -> Skill:
    """The campaign's skill of that name, which is made if it is new."""
    return _found_or_new(write, find_skill(write.campaign, name), name)


def _found_or_new(write: Write, skill: Skill | None, name: str) -> Skill:
    """A skill that only undone entries name takes the spelling of whoever types it next."""
    if not skill:
        return new_skill(write.campaign, name)
    differs = skill.name != tidy(name) and fold(skill.name) == fold(name)
    if differs and leftovers(write.campaign.pk).filter(pk=skill.pk).exists():
        respell(skill, name)
    return skill


def new_skill(campaign: Campaign, name: str) -> Skill:
    return respell(Skill(campaign=campaign), name)


def respell(skill: Skill, name: str) -> Skill:
    if not 0 < len(tidy(name)) <= limits.NAME:
        too_long = _("Give the skill a name of up to {most} characters.")
        raise Refusal(too_long.format(most=limits.NAME), "B1")
    skill.name, skill.folded = tidy(name), spelling(name)
    skill.save()
    return skill


def former_names(entries: QuerySet[Entry]) -> dict[str, Skill]:
    """The skills that those entries renamed, by their folded old names."""
    changes = entries.filter(kind=SkillsChanged.kind).select_related("skill__merged_into")
    return {
        fold(event.renamed): entry.skill.current
        for entry in changes.exclude(skill=None).order_by("number")
        if isinstance(event := event_of(entry), SkillsChanged) and event.renamed and entry.skill
    }


def _just_renamed(campaign: Campaign, name: str, now: datetime) -> Skill | None:
    """A page drawn before a rename, or a roll that was waiting on a phone, says the old name."""
    return former_names(campaign.entries.filter(at__gt=now - QUIET)).get(fold(name))


def skill_meant(write: Write, name: str) -> Skill | None:
    """The skill that a roll or a call under that name is for, if the campaign has it."""
    return find_skill(write.campaign, name) or _just_renamed(write.campaign, name, write.now)


def name_meant(campaign: Campaign, name: str) -> str:
    """What that skill would be called if it were saved now."""
    return str(find_skill(campaign, name) or _just_renamed(campaign, name, timezone.now()) or name)


def skill_to_roll(write: Write, name: str) -> Skill:
    """The skill that is meant, which is made if it is new."""
    return _found_or_new(write, skill_meant(write, name), name)


def on_sheet(write: Write, character: Character, name: str) -> SheetSkill:
    """A character's skill. One that is not on the sheet yet comes back unsaved and untrained."""
    for row in character.sheet_skills.filter(skill__folded=spelling(name)).select_related("skill"):
        return row
    return sheet_skill_of(write, character, skill_to_roll(write, name))


def check_room(campaign: Campaign) -> None:
    own = SheetSkill.objects.filter(character__campaign=campaign, skill__listed=False)
    counts = own.values("character").annotate(count=Count("pk"))
    most = counts.aggregate(most=Max("count", default=0))["most"]
    if (total := most + campaign.skills.filter(listed=True).count()) > limits.SKILLS_ON_SHEET:
        full = _("A sheet holds {most} skills, and that would put {total} on one. List fewer.")
        raise Refusal(full.format(most=limits.SKILLS_ON_SHEET, total=total))
