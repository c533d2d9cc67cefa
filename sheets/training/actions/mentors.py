"""The GM's mentors. Nothing here is logged, as a mentor may be a secret."""

from collections.abc import Collection, Mapping
from typing import Any

from django.db.models import Q
from django.forms import model_to_dict
from django.utils.translation import gettext as _

from campaign import limits
from campaign.access import require_gm
from campaign.writing import stamps
from campaign.writing.writes import Write, action
from rules.names import fold
from rules.refusal import Refusal
from sheets.models import Mentor
from sheets.skills.names import find_skill, skill_named
from sheets.training.progress import end_outgrown
from sheets.versions.texts import of_mentor_notes


@action
def write_down(
    write: Write,
    /,
    mentor: Mentor | None,
    skills: Mapping[str, int | None],
    shared: Collection[str] | None = None,
    **details: Any,
) -> Mentor:
    """Add a mentor, or change one. A skill given as None is no longer taught."""
    require_gm(write.seat)
    if not mentor and write.campaign.mentors.count() >= limits.MENTORS:
        raise Refusal(
            _("A campaign holds {most} mentors at most. Reuse a retired one.").format(
                most=limits.MENTORS
            )
        )
    known = _as_players_know(mentor) if mentor else None
    if mentor and "notes" in details:
        of_mentor_notes(mentor).keep(mentor.notes, details["notes"])
    mentor = mentor or Mentor(campaign=write.campaign)
    for field, value in details.items():
        setattr(mentor, field, value)
    mentor.save()
    changed = {skill_named(write, name): value for name, value in skills.items()}
    for skill, value in changed.items():
        if value is None:
            mentor.skills.filter(skill=skill).delete()
        else:
            mentor.skills.update_or_create(skill=skill, defaults={"value": value})
    if not 0 < mentor.skills.count() <= limits.SKILLS_ON_SHEET:
        raise Refusal(
            _("Give {mentor} from 1 to {most} skills to teach.").format(
                mentor=mentor, most=limits.SKILLS_ON_SHEET
            )
        )
    if shared is not None:
        mentor.skills.update(shared=False)
        for name in shared:
            if not mentor.skills.filter(skill=find_skill(write.campaign, name)).update(shared=True):
                raise Refusal(
                    _("{mentor} does not teach {name}. Add it above, or unshare it.").format(
                        mentor=mentor, name=name
                    ),
                    "T9",
                )
    end_outgrown(write, [skill.pk for skill in changed], Q(mentor=mentor))
    if known == _as_players_know(mentor):
        write.touch_only(stamps.GM)
    return mentor


def _as_players_know(mentor: Mentor) -> object:
    """All that any of them may be shown of a mentor. None, if that is nothing (T9)."""
    shared = mentor.skills.filter(shared=True)
    taught = mentor.skills.all() if mentor.shown or mentor.courses.exists() else shared
    guilds = mentor.campaign.characters.values_list("guild", flat=True)
    if not (mentor.shown or mentor.courses.exists() or fold(mentor.guild) in map(fold, guilds)):
        return None
    skills = set(taught.values_list("skill", "value", "shared"))
    return (model_to_dict(mentor, exclude=["notes"]), skills) if skills else None
