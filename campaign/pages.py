"""What views answer with."""

from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.http import HttpRequest, HttpResponseRedirect, QueryDict
from django.template.response import TemplateResponse
from django_htmx.middleware import HtmxDetails

from campaign.forms import earlier
from campaign.models import Campaign, Seat
from campaign.writing import receipts
from campaign.writing.once import origin
from campaign.writing.writes import Write

REFUSED = 422


class TableRequest(HttpRequest):
    """A request from a seat at a campaign's table. Only a POST has a write."""

    seat: Seat
    campaign: Campaign
    write: Write
    htmx: HtmxDetails


def context(request: HttpRequest) -> dict[str, Any]:
    """What every template may rely on."""
    seat, is_htmx = getattr(request, "seat", None), bool(getattr(request, "htmx", False))
    return {
        "seat": seat,
        "campaign": seat and seat.campaign,
        "rules": seat and seat.campaign.rules,
        "fragment": is_htmx,
        "in_dialog": is_htmx,
    }


def posted(request: HttpRequest) -> QueryDict | None:
    """With `saved`: the keys of those of the form's `earlier` saves that stand."""
    if request.method != "POST":
        return None
    data = request.POST.copy()
    keys = [each.get("key", "") for each in earlier(data)]
    if keys and (seat := getattr(request, "seat", None)):
        data.setlist("saved", list(receipts.standing(seat, keys)))
    return data


def page(request: HttpRequest, template: str, **context: Any) -> TemplateResponse:
    """Drawn only after the write has ended. Answering a POST with one means it was refused."""
    status = REFUSED if request.method == "POST" else 200
    return TemplateResponse(request, template, context, status=status)


def prompt(
    request: HttpRequest, form: forms.Form, title: str, button: str, **context: Any
) -> TemplateResponse:
    """A short form: a dialog over the current page, or a page of its own without JavaScript."""
    template = context.pop("template", "prompt.html")
    sent_from = urlsplit(request.headers.get("HX-Current-URL", "")).path
    if request.method == "POST" and sent_from == request.path:  # it was opened in a new tab
        context["in_dialog"] = False
    return page(request, template, form=form, title=title, button=button, **context)


def back(request: TableRequest, otherwise: str = "") -> HttpResponseRedirect:
    """Return to the page that a form was opened from."""
    url = origin(request)
    if not url or urlsplit(url).path == request.path:
        url = otherwise or request.campaign.get_absolute_url()
    return HttpResponseRedirect(url)
