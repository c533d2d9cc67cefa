from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaign.decorators import FORM, WRITE, at_table
from campaign.pages import TableRequest, back, posted, prompt
from sheets import access
from sheets.log import lines
from sheets.log.queries import get_entry
from sheets.models import Entry, SheetSkill
from sheets.rolling import bystanders
from sheets.rolling.actions import calls, rolls
from sheets.rolling.events import Sealed
from sheets.rolling.forms import CallForm, RollForm
from sheets.rolling.queries import sheet_context
from sheets.skills.queries import Row


@at_table(WRITE)
def buy_roll(request: TableRequest, character_id: int, number: int) -> HttpResponse:
    character = access.own_character(request.seat, character_id)
    rolls.buy_roll(request.write, character, after=number)
    return redirect(character)


@at_table(WRITE, gm=True)
def reveal(request: TableRequest, number: int) -> HttpResponse:
    entry = get_entry(request.seat, number)
    if request.POST.get("and-earlier"):
        rolls.reveal_all(request.write, up_to=number)
    else:
        rolls.reveal(request.write, entry)
    return back(request)


@at_table(FORM, gm=True)
def everyone_rolls(request: TableRequest) -> HttpResponse:
    initial = {"skill": request.GET.get("skill", "")}
    form = CallForm(posted(request), request.campaign, initial=initial)
    if form.is_valid():
        said = form.cleaned_data
        with form.showing_refusals("skill", B6="how"):
            calls.call(
                request.write,
                form.characters(),
                said["skill"],
                ask="ask" in request.POST,
                modifier=said["modifier"],
                practice=said["how"] == "practice",
                sealed=said["how"] == "sealed",
            )
            return back(request)
    return prompt(request, form, _("Everyone rolls"), "", template="rolling/call.html")


@at_table(WRITE, gm=True)
def stop_waiting(request: TableRequest) -> HttpResponse:
    calls.stop_waiting(request.write)
    return back(request)


@at_table(FORM)
def roll(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.own_character(request.seat, character_id)
    form = RollForm(posted(request), initial={"skill": request.GET.get("skill", "")})
    if form.is_valid():
        said = form.cleaned_data
        with form.showing_refusals("skill"):
            entry, row = rolls.roll(
                request.write,
                character,
                said["skill"],
                modifier=said["modifier"],
                note=said["note"],
                practice=said["how"] == "practice",
                sealed=said["how"] == "sealed",
            )
            bystanders.remember(request.write, entry, character)
            return _rolled(request, entry, row, said["note"])
    title = _("Roll for {name}").format(name=character)
    return prompt(request, form, title, pgettext("verb", "Roll"), template="rolling/roll.html")


def _rolled(request: TableRequest, entry: Entry, row: SheetSkill, note: str) -> HttpResponse:
    """On the sheet, answer with the skill and the result: a roll takes one round trip."""
    shared = sheet_context(request.seat, row.character)
    sheet = row.character.get_absolute_url()
    args, query = [request.campaign.pk, row.character_id], {"roll": entry.number}
    location = reverse("sheet", args=args, query=query)
    if not request.POST.get("next", "").startswith(sheet):
        return back(request, location)
    if not request.htmx:
        skill = f"skill-{row.character_id}-{row.skill_id}"
        return redirect(reverse("sheet", args=args, query=query, fragment=skill))
    drawn = Row(row.skill_id, row.skill.name, row.value, row.chosen, row.barred)
    seal = entry.seal.outcome if entry.kind == Sealed.kind else None
    result = lines.Line.just_made(request.seat, entry, may_undo=True, seal_outcome=seal)
    result.notes = [lines.Remark(0, note, request.seat.name, False)] if note else []
    shared |= {"rolled": drawn, "result": result, "alone": True}
    return TemplateResponse(
        request, "rolling/tray.html#rolled", shared, headers={"Content-Location": location}
    )
