"""Exporting and importing a campaign file. A long import gets a page that fills in as it goes."""

import hashlib
import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from campaign import access, limits
from campaign.config.logs import OUTAGES
from campaign.forms import Form
from campaign.models import Account, Receipt, Seat, new_code
from campaign.pages import TableRequest, page, posted
from campaign.seats.founding import lock_account
from campaign.web.decorators import FORM, READ, at_table
from campaign.web.too_large import file_input
from rules.refusal import Refusal
from sheets import unfinished
from sheets.downloads import attachment
from sheets.files import checking, importing
from sheets.files.exporting import export
from sheets.files.schema import File

LONG = 2_000  # entries
# Neither gzip nor a proxy may hold the pieces back.
AS_IT_COMES = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}

logger = logging.getLogger(__name__)


class ImportForm(Form):
    file = forms.FileField(
        label=gettext_lazy("Campaign file"),
        widget=file_input(
            ".json,application/json",
            limits.CAMPAIGN_FILE_BYTES,
            format_lazy(
                gettext_lazy("A campaign file may be {megabytes} MB at most."),
                megabytes=limits.CAMPAIGN_FILE_BYTES // limits.MB,
            ),
        ),
        error_messages={
            "required": gettext_lazy("Choose the file."),
            "empty": gettext_lazy("That file is empty."),
        },
    )


@require_http_methods(FORM)
def import_campaign(request: HttpRequest) -> HttpResponseBase:
    founder, form = access.founder_of(request), ImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        with form.showing_refusals("file"), _explained(passing=(*OUTAGES, PermissionDenied)):
            content = form.cleaned_data["file"].read()
            key, file = _key(request, content), checking.read(content)
            if len(file.entries) >= LONG:
                return StreamingHttpResponse(_progress(file, founder, key), headers=AS_IT_COMES)
            list(_save(file, founder, key))
            messages.success(request, _("Imported. Players take their seats by the invitation."))
            return redirect(_landing(founder, key))
    return page(request, "files/import_campaign.html", form=form)


def _key(request: HttpRequest, content: bytes) -> str:
    """The same form with the same file is a repeat. After Back, it may bring another file."""
    key = hashlib.sha256(content)
    key.update((request.POST.get("key") or new_code()).encode())
    return key.hexdigest()


@contextmanager
def _explained(passing: tuple[type[Exception], ...] = ()) -> Iterator[None]:
    """Makes a refusal of any failure but those `passing`, which get error pages of their own."""
    try:
        yield
    except Refusal:
        raise
    except passing:
        raise
    except PermissionDenied as denied:
        raise Refusal(str(denied)) from None
    except OUTAGES:
        logger.exception("An import failed")
        raise Refusal(
            _(
                "That import stopped: the database is busy, out of reach or out of disk space. "
                "If the campaign is not among yours in a minute, try again."
            )
        ) from None
    except Exception:
        logger.exception("An import failed")
        raise Refusal(
            _(
                "That import stopped on a fault in Skillbook, and nothing was imported. Keep "
                "the file and tell the host, whose log has the details."
            )
        ) from None


def _landing(founder: Account, key: str) -> str:
    """Where the import with this key led. Empty if there was none."""
    seats = Seat.objects.open_to(founder.pk)
    receipt = Receipt.objects.filter(seat__in=seats, key=key).first()
    return receipt.location if receipt else ""


def _save(file: File, founder: Account, key: str) -> Iterator[int]:
    if _landing(founder, key):
        return
    with importing.making(file) as campaign:
        yield from importing.fill(campaign, file)
        with transaction.atomic():
            lock_account(founder)
            if not _landing(founder, key):  # a double tap may have got there first
                gm = importing.owner(campaign)
                gm.account = founder
                gm.save()
                gm.receipts.create(key=key, location=reverse("people", args=[campaign.pk]))
                unfinished.finish(campaign)


def _progress(file: File, founder: Account, key: str) -> Iterator[str]:
    def draw(part: str, **context: object) -> str:
        return render_to_string(f"files/importing.html{part}", context)

    opening, closing = draw("", name=file.campaign.name).split("<!-- steps -->")
    yield opening
    try:
        with _explained():  # it is too late for an error page
            for done in _save(file, founder, key):
                yield draw("#step", done=done, total=len(file.entries))
            location = _landing(founder, key)
    except Refusal as refusal:
        yield draw("#refused", refusal=refusal)
    else:
        yield draw("#done", location=location)
    yield closing


@at_table(READ, gm=True)
def files(request: TableRequest) -> HttpResponse:
    return page(request, "files/page.html")


@at_table(READ, gm=True)
def export_campaign(request: TableRequest) -> HttpResponseBase:
    campaign = request.campaign
    headers = attachment(campaign.name, "json")
    return StreamingHttpResponse(export(campaign.pk), "application/json", headers=headers)
