"""The GM's house rules, and the campaign's spelling of its skills."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from campaign.pages import TableRequest, page, posted, prompt
from campaign.table import FORM, READ, at_table
from sheets.actions import house
from sheets.forms.house import HouseRulesForm, MergeForm, RenameForm


@at_table(FORM, gm=True)
def house_rules(request: TableRequest) -> HttpResponse:
    form = HouseRulesForm(posted(request), request.campaign)
    if form.is_valid():
        with form.showing_refusals(B8="scoundrel"):
            house.set_rules(request.turn, **form.settings())
            messages.success(request, "Saved. The rulebook says so too.")
            return redirect("house-rules", request.campaign.pk)
    return page(request, "house_rules/settings.html", form=form)


@at_table(READ, gm=True)
def skills(request: TableRequest) -> HttpResponse:
    found = request.campaign.skills.filter(merged_into=None).order_by("folded")
    return page(request, "house_rules/skills.html", skills=found)


@at_table(FORM, gm=True)
def rename_skill(request: TableRequest, skill_id: int) -> HttpResponse:
    skill = get_object_or_404(request.campaign.skills, pk=skill_id, merged_into=None)
    form = RenameForm(posted(request), initial={"name": skill.name})
    if form.is_valid():
        with form.showing_refusals("name"):
            house.rename_skill(request.turn, skill, form.cleaned_data["name"])
            return redirect("skills", request.campaign.pk)
    lead = "Every sheet changes. Old entries keep the name that they were rolled under."
    return prompt(request, form, f"Rename {skill}", "Rename", lead=lead)


@at_table(FORM, gm=True)
def merge_skill(request: TableRequest, skill_id: int) -> HttpResponse:
    skill = get_object_or_404(request.campaign.skills, pk=skill_id, merged_into=None)
    form = MergeForm(posted(request), skill)
    if form.is_valid():
        with form.showing_refusals("into"):
            house.merge_skills(request.turn, skill, form.cleaned_data["into"])
            return redirect("skills", request.campaign.pk)
    lead = "On a sheet with both, the higher value stands. Both histories stay. This is for good."
    return prompt(request, form, f"Merge {skill} into another", "Merge", lead=lead)
