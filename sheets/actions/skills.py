"""Finding a skill by its name, and keeping the campaign's list (B1)."""

from collections.abc import Iterable

from django.db.models import Count, F, Max, Q, QuerySet

from campaign import limits
from campaign.compiled import compiled
from campaign.models import Campaign
from campaign.turns import Turn
from rules.refusal import Refusal
from rules.words import fold, tidy
from sheets.actions.record import QUIET, record
from sheets.models import Character, Kind, SheetSkill, Skill


def find_skill(campaign: Campaign, name: str) -> Skill | None:
    spellings = campaign.skills.filter(folded=fold(name))
    found = spellings.order_by(F("merged_into").asc(nulls_first=True)).first()
    return found and found.current


def skill_named(turn: Turn, name: str) -> Skill:
    """The campaign's skill of that name, which is made if it is new."""
    if not 0 < len(tidy(name)) <= limits.NAME:
        raise Refusal(f"Give the skill a name of up to {limits.NAME} characters.", "B1")
    return find_skill(turn.campaign, name) or turn.campaign.skills.create(
        name=tidy(name), folded=fold(name)
    )


def _just_renamed(turn: Turn, name: str) -> Skill | None:
    """A page drawn before a rename, or a roll that was waiting on a phone, says the old name."""
    recent = turn.campaign.entries.filter(kind=Kind.SKILLS, at__gt=turn.now - QUIET)
    for entry in recent.order_by("-number"):
        was = entry.facts.get("renamed")
        if entry.skill and was and fold(str(was)) == fold(name):
            return entry.skill.current
    return None


@compiled
def _held(character: int, folded: str) -> QuerySet[SheetSkill]:
    rows = SheetSkill.objects.filter(character=character, skill__folded=folded)
    return rows.select_related("skill")


def on_sheet(turn: Turn, character: Character, skill: Skill | str) -> SheetSkill:
    """A character's skill. One that is not on the sheet yet comes back unsaved and untrained."""
    for held in _held(character.pk, fold(skill) if isinstance(skill, str) else skill.folded):
        held.character = character
        return held
    if isinstance(skill, str):
        known = find_skill(turn.campaign, skill) or _just_renamed(turn, skill)
        return on_sheet(turn, character, known or skill_named(turn, skill))
    if not skill.listed:
        shown = Q(listed=True) | Q(pk__in=character.sheet_skills.values("skill"))
        if turn.campaign.skills.filter(shown).count() >= limits.SKILLS_ON_SHEET:
            raise Refusal(
                f"{character}’s sheet has {limits.SKILLS_ON_SHEET} skills, the most it can hold. "
                "The GM can take one off with “Correct skills”."
            )
    return SheetSkill(character=character, skill=skill, value=turn.campaign.rules.untrained)


def set_list(turn: Turn, names: Iterable[str]) -> None:
    """Choose the skills on every sheet. One taken off stays on the sheets that have used it."""
    wanted = {skill_named(turn, name) for name in names}
    current = set(turn.campaign.skills.filter(listed=True))
    facts = {}
    for key, skills in {"added": wanted - current, "removed": current - wanted}.items():
        Skill.objects.filter(pk__in=[s.pk for s in skills]).update(listed=key == "added")
        facts[key] = sorted(skill.name for skill in skills)
    check_room(turn.campaign)
    if wanted != current:
        record(turn, Kind.SKILLS, facts=facts)


def check_room(campaign: Campaign) -> None:
    own = Count("sheet_skills", filter=Q(sheet_skills__skill__listed=False))
    most = campaign.characters.annotate(own=own).aggregate(most=Max("own", default=0))["most"]
    if (total := most + campaign.skills.filter(listed=True).count()) > limits.SKILLS_ON_SHEET:
        raise Refusal(
            f"A sheet holds {limits.SKILLS_ON_SHEET} skills, and that would put {total} on one. "
            "List fewer."
        )
