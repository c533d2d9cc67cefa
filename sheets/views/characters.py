"""Making a character, and changing what is written on its sheet."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from campaign.pages import TableRequest, back, page, posted, prompt
from campaign.table import FORM, at_table
from sheets import access
from sheets.actions import characters
from sheets.forms.characters import EditForm, PaperForm, StatusForm
from sheets.forms.play import CounterForm
from sheets.forms.skills import CorrectionForm
from sheets.models import Counter, Status


@at_table(FORM)
def copy_from_paper(request: TableRequest) -> HttpResponse:
    form = PaperForm(posted(request), request.seat)
    if form.is_valid():
        with form.showing_refusals(P6="chosen", otherwise="name"):
            chosen = form.cleaned_data.get("chosen", ())
            made = characters.copy_from_paper(
                request.turn, skills=form.skills, chosen=chosen, **form.details()
            )
            return redirect(made)
    return page(request, "characters/paper.html", form=form)


@at_table(FORM)
def edit(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.own_character(request.seat, character_id)
    form = EditForm(posted(request), character, request.seat)
    if form.is_valid():
        with form.showing_refusals(P6="slots", otherwise="name"):
            characters.edit(request.turn, character, **form.edits())
            return redirect(character)
    return page(request, "characters/edit.html", form=form, character=character)


@at_table(FORM)
def set_status(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.own_character(request.seat, character_id)
    form = StatusForm(posted(request), initial={"status": character.status})
    if form.is_valid():
        characters.set_status(request.turn, character, Status(form.cleaned_data["status"]))
        return redirect(character)
    lead = "The sheet and its history are kept, and they can be brought back at any time."
    return prompt(request, form, character.name, "Save", lead=lead)


@at_table(FORM)
def change_counter(request: TableRequest, character_id: int, counter: str) -> HttpResponse:
    if counter not in (Counter.HP, Counter.XP, Counter.COIN):
        raise Http404
    character = access.own_character(request.seat, character_id)
    form = CounterForm(posted(request), character, Counter(counter))
    if form.is_valid():
        with form.showing_refusals("amount"):
            characters.set_counters(request.turn, character, form.values())
            return back(request, character.get_absolute_url())
    return prompt(request, form, f"{character}’s {form.counter.label}: {form.current}", "Save")


@at_table(FORM, gm=True)
def correct(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.character(request.seat, character_id)
    form = CorrectionForm(posted(request), character)
    if form.is_valid():
        with form.showing_refusals():
            why = form.cleaned_data["why"]
            characters.correct(request.turn, character, form.changed_skills(), why)
            return redirect(character)
    return page(request, "characters/correct.html", form=form, character=character)
