from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from campaign.forms import Form
from campaign.pages import TableRequest, page, posted, prompt
from campaign.web.decorators import FORM, READ, at_table
from rules.names import by_name
from sheets.campaigns.skill_list import actions
from sheets.campaigns.skill_list.forms import MergeForm, RenameForm
from sheets.skills.queries import all_skills, unused_skills
from sheets.skills.twins import all_twins


@at_table(READ, gm=True)
def skills(request: TableRequest) -> HttpResponse:
    campaign = request.campaign.pk
    return page(
        request,
        "campaigns/skill_list/page.html",
        skills=by_name(all_skills(campaign)),
        unused=set(unused_skills(campaign).values_list("pk", flat=True)),
        twins=all_twins(campaign),
    )


@at_table(FORM, gm=True)
def rename_skill(request: TableRequest, skill_id: int) -> HttpResponse:
    skill = get_object_or_404(request.campaign.skills, pk=skill_id, merged_into=None)
    form = RenameForm(posted(request), skill)
    if form.is_valid():
        with form.showing_refusals("name"):
            actions.rename_skill(request.write, skill, form.changes.get("name", skill.name))
            return redirect("skills", request.campaign.pk)
    lead = _("Every sheet changes. Old entries keep the name that they were rolled under.")
    return prompt(request, form, _("Rename {skill}").format(skill=skill), _("Rename"), lead=lead)


@at_table(FORM, gm=True)
def merge_skill(request: TableRequest, skill_id: int) -> HttpResponse:
    skill = get_object_or_404(request.campaign.skills, pk=skill_id, merged_into=None)
    form = MergeForm(posted(request), skill)
    if form.is_valid():
        with form.showing_refusals("into"):
            actions.merge_skills(request.write, skill, form.cleaned_data["into"])
            return redirect("skills", request.campaign.pk)
    lead = _(
        "On a sheet that has used both, the higher value stands. Both histories stay. This is for "
        "good, and earlier changes to either skill can no longer be undone."
    )
    if request.campaign.rules.levels.has_slots:
        lead += " " + _("Pips that were gained in the lower one can be placed again.")
    if request.campaign.rules.growth:
        lead += " " + _(
            "Whoever is still at this one’s base gets the other’s, even if that is lower. "
            "A tick carries over, unless the other never ticks."
        )
    return prompt(
        request, form, _("Merge {skill} into another").format(skill=skill), _("Merge"), lead=lead
    )


@at_table(FORM, gm=True)
def delete_skill(request: TableRequest, skill_id: int) -> HttpResponse:
    skill = get_object_or_404(request.campaign.skills, pk=skill_id, merged_into=None)
    form = Form(posted(request))
    if form.is_valid():
        with form.showing_refusals():
            actions.delete_skill(request.write, skill)
            return redirect("skills", request.campaign.pk)
    lead = _("It leaves every list. Anyone can still try it by typing its name.")
    return prompt(request, form, _("Delete {skill}?").format(skill=skill), _("Delete"), lead=lead)
