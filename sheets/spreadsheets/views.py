"""A party from a spreadsheet, and back to one."""

from typing import cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from campaign import access
from campaign.decorators import FORM, READ, WRITE, at_table
from campaign.pages import TableRequest, page, posted
from rules.refusal import Refusal
from rules.words import counted
from sheets.downloads import csv_response
from sheets.spreadsheets import actions, cells, download
from sheets.spreadsheets.forms import PreviewForm, SourceForm


@require_http_methods(FORM)
def import_party(plain: HttpRequest, campaign_id: int) -> HttpResponseBase:
    """Only confirming is a turn: the table plays on while a file is read and previewed."""
    if "confirm" in plain.POST:
        return confirm(plain, campaign_id)
    request = cast(TableRequest, plain)
    request.seat = access.own_seat(request, campaign_id)
    access.require_gm(request.seat)

    data: QueryDict = request.POST
    if "cells" not in data:
        source = SourceForm(posted(request), request.FILES or None)
        if not source.is_valid():
            example = request.seat.campaign.rules.example
            return page(request, "spreadsheets/source.html", source=source, example=example)
        data = source.first_look
    try:
        form = PreviewForm(data, request.seat.campaign)
    except Refusal as refusal:
        return page(request, "refused.html", refusal=refusal)
    response = preview(request, form)
    if not form.reading.faults:
        response.status_code = 200
    return response


@at_table(WRITE, gm=True)
def confirm(request: TableRequest) -> HttpResponse:
    form = PreviewForm(request.POST, request.campaign)
    if form.is_valid():
        new = form.plan.new
        updating = form.cleaned_data["existing"] == "update"
        updates = [each for each in form.plan.updates if updating and each.told]
        with form.showing_refusals():
            actions.import_party(request.write, new, updates)
            done = f"Brought in {counted(len(new), 'new character')}"
            also = f", and updated {len(updates)}" if updates else ""
            messages.success(request, f"{done}{also}.")
            return redirect(request.campaign)
    return preview(request, form)


def preview(request: TableRequest, form: PreviewForm) -> HttpResponse:
    pasted = "" if request.FILES else request.POST.get("pasted")
    source = SourceForm(initial={"pasted": pasted or cells.as_text(form.source)})
    return page(request, "spreadsheets/preview.html", form=form, source=source)


@at_table(READ, gm=True)
def download_party(request: TableRequest) -> HttpResponseBase:
    return csv_response(f"{request.campaign} party", download.rows(request.campaign))
