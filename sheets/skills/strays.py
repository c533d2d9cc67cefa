"""Rows of a form whose skill was merged away or taken off while somebody was filling them in."""

from collections.abc import Collection

from django import forms

from campaign.guards import fingerprint
from campaign.models import Campaign
from sheets.log.events import event_of
from sheets.models import Skill
from sheets.skills.events import SkillsChanged
from sheets.skills.queries import known_skills

RECENT = 9  # changes to the skills


def strays(
    form: forms.BaseForm, prefix: str, campaign: Campaign, have: Collection[int], blank: str = ""
) -> dict[int, Skill]:
    """By the key in each row's name, the skill that it now stands for.

    `have` is the skills that have a row anyway. A row in which nothing was typed is left out.
    """
    seen = form.data.get("seen", "").split()
    typed = {
        name.removeprefix(prefix)
        for name, value in form.data.items()
        if name.startswith(prefix)
        and value.strip() not in ("", blank)
        and f"{name}:{fingerprint(value)}" not in seen
    } - {*map(str, have)}
    if not any(key.isdecimal() for key in typed):
        return {}
    allowed = {*have, *_no_secret(campaign)}
    skills = campaign.skills.select_related("merged_into")
    return {s.pk: s.current for s in skills if str(s.pk) in typed and s.current.pk in allowed}


def _no_secret(campaign: Campaign) -> list[int]:
    """The skills that the table knows of, and those that it saw taken off the list just now."""
    events = map(event_of, campaign.entries.of(SkillsChanged).order_by("-number")[:RECENT])
    gone = [name for event in events if isinstance(event, SkillsChanged) for name in event.removed]
    known = known_skills(campaign.pk) | campaign.skills.filter(name__in=gone)
    return list(known.values_list("pk", flat=True))
