"""Bringing in a campaign file. A long one gets a page that fills in as it goes."""

import logging
from collections.abc import Iterator

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from campaign import access
from campaign.config.logs import OUTAGES
from campaign.decorators import FORM
from campaign.forms import Form
from campaign.models import Account, Receipt, new_code
from campaign.pages import page, posted
from campaign.receipts import KEY
from campaign.seats.founding import lock_account
from rules.refusal import Refusal
from sheets.files import checking, importing
from sheets.files.schema import File

LONG = 2_000  # entries
# Neither gzip nor a proxy may hold the pieces back.
AS_IT_COMES = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}

logger = logging.getLogger(__name__)


class ImportForm(Form):
    file = forms.FileField(
        label=gettext_lazy("Campaign file"),
        widget=forms.FileInput({"accept": ".json,application/json"}),
        error_messages={
            "required": gettext_lazy("Choose the file."),
            "empty": gettext_lazy("That file is empty."),
        },
    )


@require_http_methods(FORM)
def import_campaign(request: HttpRequest) -> HttpResponseBase:
    founder, form = access.founder_of(request), ImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        key = sent if KEY.fullmatch(sent := request.POST.get("key", "")) else new_code()
        with form.showing_refusals("file"):
            file = checking.read(form.cleaned_data["file"].read())
            if len(file.entries) >= LONG:
                return StreamingHttpResponse(_progress(file, founder, key), headers=AS_IT_COMES)
            list(_save(file, founder, key))
            messages.success(request, "Imported. Players take their seats by the invitation.")
            return redirect(_landing(founder, key))
    return page(request, "files/import_campaign.html", form=form)


def _landing(founder: Account, key: str) -> str:
    """Where the import with this key led. Empty if there was none."""
    receipt = Receipt.objects.filter(seat__account=founder, key=key).first()
    return receipt.location if receipt else ""


def _save(file: File, founder: Account, key: str) -> Iterator[int]:
    with transaction.atomic():
        lock_account(founder)
        if not _landing(founder, key):
            campaign = importing.begin(file)
            yield from importing.fill(campaign, file)
            gm = importing.first_gm(campaign)
            gm.account = founder
            gm.save()
            gm.receipts.create(key=key, location=reverse("people", args=[campaign.pk]))


def _progress(file: File, founder: Account, key: str) -> Iterator[str]:
    def draw(part: str, **context: object) -> str:
        return render_to_string(f"files/importing.html{part}", context)

    opening, closing = draw("", name=file.campaign.name).split("<!-- steps -->")
    yield opening
    try:
        for done in _save(file, founder, key):
            yield draw("#step", done=done, total=len(file.entries))
    except Refusal as refusal:
        yield draw("#refused", refusal=refusal)
    except OUTAGES:  # too late for the error page
        logger.exception("An import failed")
        yield draw("#failed")
    else:
        yield draw("#done", location=_landing(founder, key))
    yield closing
