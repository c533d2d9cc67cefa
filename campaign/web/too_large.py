"""Refusing what is over its limit of bytes, before any of it is read."""

from contextlib import suppress
from typing import TYPE_CHECKING, cast

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import resolve
from django.utils.translation import gettext as _

from campaign import access, limits
from campaign.pages import TableRequest
from campaign.web.errors import explain, is_for_program
from campaign.web.middleware import Handler

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


def file_input(accept: str, most: int, refusal: "StrOrPromise") -> forms.FileInput:
    """`forms.js` turns a larger file down as it is chosen, so nothing is sent and nothing lost."""
    return forms.FileInput({"accept": accept, "data-most": most, "data-too-large": refusal})


def refuse_unread(get_response: Handler) -> Handler:
    """Such a request comes with its length and no body: `slow_clients.py` has not taken it in."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if limits.is_too_large(request.path, int(request.META.get("CONTENT_LENGTH") or 0)):
            return _refusal(request)
        return get_response(request)

    return middleware


def _refusal(request: HttpRequest) -> HttpResponse:
    title = _("That is too large")
    advice = _("The most is {megabytes} MB. Go back and send less.").format(
        megabytes=limits.request_bytes(request.path) // limits.MB
    )
    if getattr(request, "htmx", False):  # only a message, so that the form keeps what was typed
        messages.error(request, f"{title}. {advice}")
        return render(request, "fragment.html", status=413)
    with suppress(Http404):
        campaign_id = resolve(request.path_info).kwargs.get("campaign_id")
        if campaign_id and not is_for_program(request):
            cast(TableRequest, request).seat = access.own_seat(request, campaign_id)
            return render(request, "refused.html", {"title": title, "refusal": advice}, status=413)
    return explain(request, 413, title, advice)
