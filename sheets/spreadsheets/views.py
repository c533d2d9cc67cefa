"""A party from a spreadsheet, and back to one."""

from typing import cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect
from django.utils.functional import SimpleLazyObject
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods

from campaign import access
from campaign.pages import TableRequest, page, posted
from campaign.web.decorators import FORM, READ, WRITE, at_table
from rules.refusal import Refusal
from sheets.downloads import csv_response, separator_for
from sheets.spreadsheets import actions, download
from sheets.spreadsheets.columns import optional_headings
from sheets.spreadsheets.forms import PreviewForm, SourceForm, is_mended


@require_http_methods(FORM)
def import_party(plain: HttpRequest, campaign_id: int) -> HttpResponseBase:
    """Only saving is a write: the table plays on while the cells are read and a plan is made."""
    request = cast(TableRequest, plain)
    request.seat = access.own_seat(request, campaign_id)
    access.require_gm(request.seat)

    data: QueryDict = request.POST
    if "cells" not in data:
        source = SourceForm(posted(request), request.FILES or None)
        if not source.is_valid():
            rules = request.seat.campaign.rules
            return page(
                request,
                "spreadsheets/source.html",
                source=source,
                example=rules.example,
                headings=optional_headings(rules, request.seat.campaign.abilities),
            )
        data = source.first_look
    try:
        form = PreviewForm(data, request.seat.campaign, request.FILES)
    except Refusal as refusal:
        return page(request, "refused.html", refusal=refusal)
    if form.confirming and not is_mended(data, request.FILES):
        return _confirm(request, campaign_id, form=form)
    response = page(request, "spreadsheets/preview.html", form=form)
    if form.is_valid() and not form.faults:
        response.status_code = 200
    return response


@at_table(WRITE, gm=True)
def _confirm(request: TableRequest, form: PreviewForm) -> HttpResponse:
    """A form that is not valid comes here too, as it may be the repeat of one that was."""
    if form.is_valid() and not form.planner.still_holds(form.plan, request.campaign):
        # Planned afresh once the write has ended, which is when a page is drawn.
        again = SimpleLazyObject(
            lambda: PreviewForm(request.POST, request.campaign, {}, stale=True)
        )
        return page(request, "spreadsheets/preview.html", form=again)
    if form.is_valid():
        new = form.plan.new
        updating = form.cleaned_data["existing"] == "update"
        updates = [each for each in form.plan.updates if updating and each.told]
        with form.showing_refusals():
            actions.import_party(request.write, new, updates, form.plan.new_fields)
            messages.success(request, _summary(len(new), len(updates)))
            return redirect(request.campaign)
    return page(request, "spreadsheets/preview.html", form=form)


def _summary(new: int, updated: int) -> str:
    if updated:
        return ngettext(
            "Brought in {new} new character, and updated {updated}.",
            "Brought in {new} new characters, and updated {updated}.",
            new,
        ).format(new=new, updated=updated)
    return ngettext(
        "Brought in {new} new character.", "Brought in {new} new characters.", new
    ).format(new=new)


@at_table(READ, gm=True)
def download_party(request: TableRequest) -> HttpResponseBase:
    rows = download.rows(request.campaign)
    return csv_response(f"{request.campaign} party", rows, separator_for(request))
