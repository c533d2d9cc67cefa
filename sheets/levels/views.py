"""Changing a level, and spending what it brings."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaign.guards import require_as_shown
from campaign.pages import TableRequest, back, page, posted, prompt
from campaign.web.decorators import FORM, WRITE, at_table
from sheets import access
from sheets.levels import actions
from sheets.levels.forms import LevelForm, SpendForm
from sheets.skills.queries import sheet_rows


@at_table(FORM)
def set_level(request: TableRequest, character_id: int) -> HttpResponse:
    access.require_levels(request.campaign)
    character = access.owned_character(request.seat, character_id)
    form = LevelForm(posted(request), character)
    if form.is_valid():
        said = form.cleaned_data
        with form.showing_refusals("hp"):
            actions.set_level(request.write, character, said["level"], said["hp"], said["xp_mark"])
            return back(request, character.get_absolute_url())
    return prompt(
        request,
        form,
        _("{name} is level {level}").format(name=character, level=character.level),
        _("Change level"),
    )


@at_table(FORM)
def spend(request: TableRequest, character_id: int) -> HttpResponse:
    access.require_levels(request.campaign)
    character = access.owned_character(request.seat, character_id)
    rules, rows = request.campaign.rules, sheet_rows(character)
    form = SpendForm(posted(request), about=character.waiting)
    form.add_steppers(request.campaign, rows)
    if form.is_valid():
        with form.showing_refusals():
            actions.place(request.write, character, form.amounts())
            return redirect(character)
    context = {
        "character": character,
        "form": form,
        "budget": rules.levels.to_place(character.waiting),
    }
    if improvement := rules.levels.improvement:
        chances = [improvement.chance(r.value) for r in rows if r.value < rules.top]
        context["rolls"] = len(chances)
        if request.seat.sees_odds:
            context["worth"] = float(sum(chances))
    return page(request, "levels/spend.html", **context)


@at_table(WRITE)
def roll_all(request: TableRequest, character_id: int) -> HttpResponse:
    access.require_levels(request.campaign)
    character = access.owned_character(request.seat, character_id)
    require_as_shown(request.POST, character.waiting)
    actions.roll_all(request.write, character)
    return redirect(character)
