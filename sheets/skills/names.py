"""Finding a skill by its name (B1)."""

from django.db.models import Count, F, Max, Q
from django.utils.translation import gettext as _

from campaign import limits
from campaign.models import Campaign
from campaign.writes import Write
from rules.names import SHAPES, fold, pick, spelling, tidy
from rules.refusal import Refusal
from sheets.log.events import event_of
from sheets.log.ledger import sheet_skill_of
from sheets.log.record import QUIET
from sheets.models import Character, SheetSkill, Skill
from sheets.skills.events import SkillsChanged

ODD_SHAPE = f"[{''.join(map(chr, SHAPES))}]"  # what `fold` changes and `spelling` does not


def find_skill(campaign: Campaign, name: str) -> Skill | None:
    """The exact spelling wins, and then a skill that stands over one that was merged away."""
    skills = campaign.skills.order_by(F("merged_into").asc(nulls_first=True), "pk")
    found = skills.filter(folded=spelling(name)).first() or pick(name, skills)
    return found and found.current


def skill_named(write: Write, name: str) -> Skill:
    """The campaign's skill of that name, which is made if it is new."""
    if not 0 < len(tidy(name)) <= limits.NAME:
        too_long = _("Give the skill a name of up to {most} characters.")
        raise Refusal(too_long.format(most=limits.NAME), "B1")
    return find_skill(write.campaign, name) or write.campaign.skills.create(
        name=tidy(name), folded=spelling(name)
    )


def _just_renamed(write: Write, name: str) -> Skill | None:
    """A page drawn before a rename, or a roll that was waiting on a phone, says the old name."""
    recent = write.campaign.entries.filter(kind=SkillsChanged.kind, at__gt=write.now - QUIET)
    for entry in recent.exclude(skill=None).order_by("-number"):
        event = event_of(entry)
        if isinstance(event, SkillsChanged) and event.renamed and fold(event.renamed) == fold(name):
            return entry.skill and entry.skill.current
    return None


def skill_meant(write: Write, name: str) -> Skill | None:
    """The skill that a roll or a call under that name is for, if the campaign has it."""
    return find_skill(write.campaign, name) or _just_renamed(write, name)


def on_sheet(write: Write, character: Character, name: str) -> SheetSkill:
    """A character's skill. One that is not on the sheet yet comes back unsaved and untrained."""
    for row in character.sheet_skills.filter(skill__folded=spelling(name)).select_related("skill"):
        return row
    return sheet_skill_of(write, character, skill_meant(write, name) or skill_named(write, name))


def check_room(campaign: Campaign) -> None:
    own = Count("sheet_skills", filter=Q(sheet_skills__skill__listed=False))
    most = campaign.characters.annotate(own=own).aggregate(most=Max("own", default=0))["most"]
    if (total := most + campaign.skills.filter(listed=True).count()) > limits.SKILLS_ON_SHEET:
        full = _("A sheet holds {most} skills, and that would put {total} on one. List fewer.")
        raise Refusal(full.format(most=limits.SKILLS_ON_SHEET, total=total))
