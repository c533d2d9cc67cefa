"""A typed name that is nearly a skill's is asked about, before it becomes a new skill (B1)."""

from django.db.models import Exists, OuterRef, Q
from django.http import HttpResponse
from django.utils.translation import gettext as _

from campaign.pages import TableRequest, page
from campaign.writes import Write
from rules.names import near_miss
from sheets.models import SheetSkill
from sheets.rolling.forms import CallForm, RollForm
from sheets.skills.names import skill_meant


def question(request: TableRequest, form: RollForm | CallForm) -> HttpResponse | None:
    """Either answer sends the same form again, under one name or the other and without `check`."""
    typed = form.cleaned_data["skill"]
    if not (form.data.get("check") and (meant := _nearest(request.write, typed))):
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


def _nearest(write: Write, typed: str) -> str | None:
    """Only skills on some sheet count, so that the question never gives away a mentor's."""
    on_a_sheet = Q(listed=True) | Exists(SheetSkill.objects.filter(skill=OuterRef("pk")))
    shown = write.campaign.skills.filter(on_a_sheet, merged_into=None)
    if (skill := skill_meant(write, typed)) and shown.filter(pk=skill.pk).exists():
        return None
    return near_miss(typed, shown.values_list("name", flat=True))
