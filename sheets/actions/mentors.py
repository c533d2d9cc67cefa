"""The GM's mentors. Nothing here is logged, as a mentor may be a secret."""

from collections.abc import Collection, Mapping
from typing import Any

from campaign import limits
from campaign.turns import Turn
from rules.refusal import Refusal
from sheets.actions.skills import find_skill, skill_named
from sheets.actions.teachers import end_outgrown
from sheets.models import Mentor


def write_down(
    turn: Turn,
    mentor: Mentor | None,
    skills: Mapping[str, int | None],
    shared: Collection[str] | None = None,
    **details: Any,
) -> Mentor:
    """Add a mentor, or change one. A skill given as None is no longer taught."""
    if not mentor and turn.campaign.mentors.count() >= limits.MENTORS:
        raise Refusal(f"A campaign holds {limits.MENTORS} mentors at most. Reuse a retired one.")
    mentor = mentor or Mentor(campaign=turn.campaign)
    for field, value in details.items():
        setattr(mentor, field, value)
    mentor.save()
    changed = {skill_named(turn, name): value for name, value in skills.items()}
    for skill, value in changed.items():
        if value is None:
            mentor.skills.filter(skill=skill).delete()
        else:
            mentor.skills.update_or_create(skill=skill, defaults={"value": value})
    if not 0 < mentor.skills.count() <= limits.SKILLS_ON_SHEET:
        raise Refusal(f"Give {mentor} from 1 to {limits.SKILLS_ON_SHEET} skills to teach.")
    if shared is not None:
        mentor.skills.update(shared=False)
        for name in shared:
            if not mentor.skills.filter(skill=find_skill(turn.campaign, name)).update(shared=True):
                raise Refusal(f"{mentor} does not teach {name}. Add it above, or unshare it.", "T9")
    end_outgrown(turn, [skill.pk for skill in changed])
    return mentor
