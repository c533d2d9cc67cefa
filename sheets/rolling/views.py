from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from campaign.decorators import FORM, WRITE, at_table
from campaign.pages import TableRequest, back, page, posted, prompt
from rules.refusal import Refusal
from sheets import access
from sheets.log import lines
from sheets.log.queries import get_entry
from sheets.models import Entry, SheetSkill
from sheets.rolling import bystanders, slips
from sheets.rolling.actions import calls, rolls
from sheets.rolling.events import Sealed
from sheets.rolling.forms import CallForm, RevealForm, RollForm
from sheets.rolling.queries import MOST_SEALED, awaited, sealed_between, sheet_context
from sheets.skills.queries import Row


@at_table(WRITE)
def buy_roll(request: TableRequest, character_id: int, number: int) -> HttpResponse:
    character = access.own_character(request.seat, character_id)
    rolls.buy_roll(request.write, character, after=number)
    return redirect(character)


@at_table(FORM, gm=True)
def reveal(request: TableRequest, number: int) -> HttpResponse:
    """One roll is revealed with a tap. “Reveal all” shows them once more, and asks."""
    entry, form = get_entry(request.seat, number), RevealForm(posted(request) or request.GET)
    if not form.is_valid():
        raise Refusal(_("That form was incomplete. Reload the page and try again."))
    oldest = form.cleaned_data["oldest"]
    if request.method != "POST":
        shown = sealed_between(request.campaign.pk, oldest, number).reverse()
        if not (sealed := lines.read(request.seat, shown, MOST_SEALED)):
            raise Refusal(_("Those rolls are no longer sealed. Close this and look again."), "B6")
        return page(request, "rolling/reveal.html", sealed=sealed[::-1])
    if request.POST.get("and-earlier"):
        rolls.reveal_all(request.write, up_to=number, down_to=oldest)
    else:
        rolls.reveal(request.write, entry)
    return back(request)


@at_table(FORM, gm=True)
def everyone_rolls(request: TableRequest) -> HttpResponse:
    initial = {"skill": request.GET.get("skill", "")}
    form = CallForm(posted(request), request.campaign, initial=initial)
    if form.is_valid():
        if question := slips.question(request, form):
            return question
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
    late = awaited(request.campaign)
    return prompt(request, form, _("Everyone rolls"), "", template="rolling/call.html", late=late)


@at_table(WRITE, gm=True)
def stop_waiting(request: TableRequest) -> HttpResponse:
    calls.stop_waiting(request.write)
    return back(request)


@at_table(FORM)
def roll(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.own_character(request.seat, character_id)
    form = RollForm(posted(request), initial={"skill": request.GET.get("skill", "")})
    if form.is_valid():
        if question := slips.question(request, form):
            return question
        said, mid_session = form.cleaned_data, request.campaign.is_playing(request.write.now)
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
            if mid_session:
                bystanders.remember(request.write, entry, character)
            return _rolled(request, entry, row, said["note"])
    return page(
        request,
        "rolling/roll.html",
        form=form,
        title=_("Roll for {name}").format(name=character),
        character=character,
        buttons=form.buttons(gm=request.seat.is_gm),
    )


def _rolled(request: TableRequest, entry: Entry, row: SheetSkill, note: str) -> HttpResponse:
    """On the sheet, answer with the skill and the result: a roll takes one round trip."""
    shared = sheet_context(request.seat, row.character, just_rolled=True)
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
