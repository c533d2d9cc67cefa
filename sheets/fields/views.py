"""The GM's list of fields, and the dialogs of the Stats tab."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from campaign.pages import TableRequest, back, page, posted, prompt
from campaign.web.decorators import FORM, READ, WRITE, at_table
from rules.refusal import Refusal
from rules.words import figure, listed
from sheets import access
from sheets.fields import actions, forms
from sheets.fields.definitions import old_school_missing
from sheets.fields.pools import Pool, PoolAmount
from sheets.fields.queries import by_group
from sheets.fields.values import pool_of
from sheets.models import SheetField


@at_table(READ, gm=True)
def fields(request: TableRequest) -> HttpResponse:
    """Each group and each field comes with the field above it, which its arrow names."""
    have = list(request.campaign.sheet_fields.all())
    rows = by_group(have)
    above = dict(zip(have[1:], have, strict=False))
    groups = [(name, [(field, above.get(field)) for field in rows[name]]) for name in rows]
    missing = [each["name"] for each in old_school_missing(request.campaign)]
    return page(request, "fields/settings.html", groups=groups, missing=listed(missing))


@at_table(FORM, gm=True)
def add_field(request: TableRequest) -> HttpResponse:
    form = forms.NewFieldForm(posted(request))
    if form.is_valid():
        with form.showing_refusals("name"):
            actions.add_field(request.write, **form.cleaned_data)
            return redirect("fields", request.campaign.pk)
    return _field_prompt(request, form, _("A new field"), _("Add to every sheet"))


@at_table(WRITE, gm=True)
def add_old_school(request: TableRequest) -> HttpResponse:
    actions.add_old_school(request.write)
    return redirect("fields", request.campaign.pk)


@at_table(FORM, gm=True)
def change_field(request: TableRequest, field_id: int) -> HttpResponse:
    field = get_object_or_404(request.campaign.sheet_fields, pk=field_id)
    form, title = forms.FieldForm(posted(request), field), field.name
    if form.is_valid():
        with form.showing_refusals("name"):
            actions.change_field(request.write, field, **form.changes)
            return redirect("fields", request.campaign.pk)
    return _field_prompt(request, form, title, _("Save"), field_id)


def _field_prompt(
    request: TableRequest, form: forms.NewFieldForm, title: str, button: str, field_id: int = 0
) -> HttpResponse:
    groups = by_group(request.campaign.sheet_fields.exclude(group=""))
    return prompt(
        request, form, title, button, template="fields/field.html", groups=groups, pk=field_id
    )


@at_table(WRITE, gm=True)
def move_field(request: TableRequest, field_id: int) -> HttpResponse:
    field = get_object_or_404(request.campaign.sheet_fields, pk=field_id)
    form = forms.MoveForm(request.POST, request.campaign)
    if not form.is_valid():
        raise Refusal(_("The field above that one has been removed. Reload, and try again."))
    actions.move_field(request.write, field, form.cleaned_data["above"])
    return redirect(reverse("fields", args=[request.campaign.pk], fragment=f"field-{field.pk}"))


@at_table(FORM, gm=True)
def remove_field(request: TableRequest, field_id: int) -> HttpResponse:
    field = get_object_or_404(request.campaign.sheet_fields, pk=field_id)
    filled = field.field_values.filter(character__undone=False).select_related("character")
    form = forms.RemovalForm(posted(request))
    if form.is_valid() and len(filled) <= (form.cleaned_data["sheets"] or 0):
        actions.remove_field(request.write, field)
        return redirect("fields", request.campaign.pk)
    return prompt(
        request,
        forms.RemovalForm(initial={"sheets": len(filled)}),
        _("Take {field} off every sheet?").format(field=field),
        _("Remove {field}").format(field=field),
        template="fields/remove.html",
        filled=filled,
    )


@at_table(FORM)
def set_values(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.played_character(request.seat, character_id)
    form = forms.ValuesForm(posted(request), character, request.GET.get("field", ""))
    if form.is_valid():
        with form.showing_refusals():
            actions.set_values(request.write, character, form.values())
            return back(request, character.get_absolute_url())
    title = _("{name}’s stats").format(name=character)
    return prompt(request, form, title, _("Save"), template="fields/values.html")


@at_table(WRITE)
def step_pool(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.played_character(request.seat, character_id)
    form = forms.StepForm(request.POST)
    pk, by = form.step if form.is_valid() else (0, 0)
    actions.step_pool(request.write, character, _pool_field(request, pk), by)
    return redirect(character)


@at_table(FORM)
def type_pool(request: TableRequest, character_id: int, field_id: int) -> HttpResponse:
    character = access.played_character(request.seat, character_id)
    field = _pool_field(request, field_id)
    amount = PoolAmount(field.name, pool_of(character, field))
    form = forms.PoolForm(posted(request), amount)
    if form.is_valid():
        with form.showing_refusals("amount"):
            pool = Pool.checked(field.name, **form.values())
            actions.set_values(request.write, character, {field: str(pool)})
            return redirect(character)
    title = _("{name}’s {counter}: {amount}").format(
        name=character, counter=field, amount=amount.shown
    )
    template = "characters/change_counter.html"
    return prompt(request, form, title, "", template=template, counter=amount)


def _pool_field(request: TableRequest, pk: int) -> SheetField:
    if not (field := request.campaign.sheet_fields.filter(pk=pk).first()):
        raise Refusal(_("That pool is no longer on the sheets. Reload to see what is."))
    return field


@at_table(FORM)
def set_mark(request: TableRequest, character_id: int) -> HttpResponse:
    access.require_levels(request.campaign)
    character = access.played_character(request.seat, character_id)
    form = forms.MarkForm(posted(request), character)
    if form.is_valid():
        actions.set_mark(request.write, character, form.changes.get("xp_mark", character.xp_mark))
        return back(request, character.get_absolute_url())
    title = _("{name} has {xp} XP").format(name=character, xp=figure(character.xp))
    return prompt(request, form, title, _("Save"))
