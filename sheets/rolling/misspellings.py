"""Before a typed name becomes a new skill: it may be dice (D1), or a slip for a skill (B1)."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpResponse
from django.utils.translation import gettext as _

from campaign.forms import Form
from campaign.pages import TableRequest, page
from campaign.writing.writes import Write
from rules import notation
from rules.names import near_miss
from sheets.models import SheetSkill, Skill
from sheets.skills.names import skill_meant
from sheets.skills.queries import leftovers


def is_dice(write: Write, typed: str) -> bool:
    """A skill of that name wins, unless it is only what an undone slip left behind."""
    if not notation.has_dice(typed):
        return False
    skill = skill_meant(write, typed)
    return not skill or leftovers(write.campaign.pk).filter(pk=skill.pk).exists()


def question(request: TableRequest, form: Form) -> HttpResponse | None:
    """Either answer sends the same form again, under one name or the other and without `check`."""
    typed = form.cleaned_data["skill"]
    if not form.data.get("check") or is_dice(request.write, typed):
        return None
    if not (meant := nearest(request.write, typed)):
        return None
    kept = [name for name in (*form.fields, "ask") if name != "skill"]
    return page(
        request,
        "rolling/slip.html",
        title=_("{skill}?").format(skill=meant),
        typed=typed,
        meant=meant,
        how=form.cleaned_data["how"],
        carried=[(name, value) for name in kept for value in request.POST.getlist(name)],
    )


def is_new(write: Write, typed: str) -> bool:
    skill = skill_meant(write, typed)
    return not (skill and _shown(write).filter(pk=skill.pk).exists())


def nearest(write: Write, typed: str) -> str | None:
    names = _shown(write).values_list("name", flat=True)
    return near_miss(typed, names) if is_new(write, typed) else None


def _shown(write: Write) -> QuerySet[Skill]:
    """Only skills on some sheet count, so that the question never gives away a mentor's."""
    on_a_sheet = Q(listed=True) | Exists(SheetSkill.objects.filter(skill=OuterRef("pk")))
    return write.campaign.skills.filter(on_a_sheet, merged_into=None)
