"""Changing what is written on a sheet."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from campaign.pages import TableRequest, back, page, posted, prompt
from campaign.web.decorators import FORM, WRITE, at_table
from rules.healing import hp_after
from rules.refusal import Refusal
from sheets import access
from sheets.characters.actions import editing
from sheets.characters.counters import Amount
from sheets.characters.forms.counters import CounterForm, StepForm
from sheets.characters.forms.details import CorrectionForm, EditForm, NotesForm
from sheets.characters.forms.status import EpitaphForm, StatusForm
from sheets.models import Character, Counter, Status
from sheets.training.access import with_training


@at_table(FORM)
def edit(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.owned_character(request.seat, character_id)
    form = EditForm(posted(request), character, request.seat)
    if form.is_valid():
        with form.showing_refusals(P6="slots", otherwise="name"):
            editing.edit(request.write, character, **form.edits())
            return redirect(character)
    return page(request, "characters/edit.html", form=form, character=character)


@at_table(FORM)
def edit_notes(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.owned_character(request.seat, character_id)
    form = NotesForm(posted(request), character)
    if form.is_valid():
        editing.edit(request.write, character, **form.changes)
        return back(request, character.get_absolute_url())
    return prompt(request, form, _("{name}’s notes").format(name=character), _("Save"))


@at_table(FORM)
def set_status(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.owned_character(request.seat, character_id)
    form = StatusForm(posted(request), character)
    if form.is_valid():
        status = Status(form.changes.pop("status", character.status))
        editing.set_status(request.write, character, status, **form.changes)
        return redirect(character)
    lead = _("The sheet and its history are kept, and they can be brought back at any time.")
    template = "characters/status.html"
    return prompt(request, form, character.name, _("Save"), lead=lead, template=template)


@at_table(FORM)
def write_epitaph(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.owned_character(request.seat, character_id)
    form = EpitaphForm(posted(request), character)
    if form.is_valid():
        with form.showing_refusals():
            editing.write_epitaph(request.write, character, **form.changes)
            return back(request, reverse("fallen", args=[request.campaign.pk]))
    return prompt(request, form, _("{name}’s epitaph").format(name=character), _("Save"))


@at_table(FORM)
def change_counter(request: TableRequest, character_id: int, counter: str) -> HttpResponse:
    if counter not in (Counter.HP, Counter.XP, Counter.COIN):
        raise Http404
    if counter == Counter.XP:
        access.require_levels(request.campaign)
    character = access.played_character(request.seat, character_id)
    amount = Amount(character, Counter(counter))
    form = CounterForm(posted(request), amount)
    if form.is_valid():
        with form.showing_refusals("amount"):
            return _set_counters(request, character, form.values())
    title = _("{name}’s {counter}: {amount}").format(
        name=character, counter=amount.label, amount=amount.shown
    )
    template = "characters/change_counter.html"
    return prompt(request, form, title, "", template=template, counter=amount)


@at_table(WRITE)
def step_hp(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.played_character(request.seat, character_id)
    form = StepForm(request.POST)
    if not form.is_valid():
        raise Refusal(_("That form was incomplete. Reload the page and try again."))
    change = form.cleaned_data["amount"] * form.cleaned_data["times"]
    hp = hp_after(character.hp, character.hp_max, change)
    return _set_counters(request, character, {Counter.HP: hp})


def _set_counters(
    request: TableRequest, character: Character, values: dict[Counter, int]
) -> HttpResponse:
    """Healing that finds nothing to heal is not logged, so it is told instead."""
    entry = editing.set_counters(request.write, character, values)
    if not entry and Counter.HP in values and 0 < character.hp_max <= character.hp:
        full = _("{name} is at full HP. To go higher, type a new total.")
        messages.info(request, full.format(name=character))
    return back(request, character.get_absolute_url())


@at_table(FORM, gm=True)
def correct(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.character(request.seat, character_id)
    form = CorrectionForm(posted(request), character)
    if form.is_valid():
        with form.showing_refusals():
            why = form.cleaned_data["why"]
            skills = form.changed_skills()
            editing.correct(request.write, character, skills, why, ticked=form.ticked)
            return redirect(character)
    return page(request, "characters/correct.html", form=form, character=character)


@at_table(WRITE)
def offer_to_teach(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.owned_character(with_training(request.seat), character_id)
    editing.offer_to_teach(request.write, character, bool(request.POST.get("teaches")))
    return back(request)
