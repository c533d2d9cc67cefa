"""The GM's side: making, replacing and switching off the link."""

from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from campaign.accounts.sharing import link_context
from campaign.guards import AsShownForm
from campaign.pages import TableRequest, page, posted, prompt
from campaign.web.decorators import FORM, at_table
from campaign.writing.writes import Write
from sheets.tv import actions


@at_table(FORM, gm=True)
def link(request: TableRequest) -> HttpResponse:
    if request.method == "POST":
        actions.switch_on(request.write)
        return redirect("tv-link", request.campaign.pk)
    if not (code := request.campaign.tv_code):
        return page(request, "tv/link.html")
    overlay = link_context(request, reverse("tv-overlay", args=[code]))["url"]
    shared = link_context(request, reverse("tv", args=[code]))
    return page(request, "tv/link.html", overlay=overlay, **shared)


@at_table(FORM, gm=True)
def replace(request: TableRequest) -> HttpResponse:
    return _ask(request, actions.replace_link, _("Replace the TV’s link?"), _("Replace it"))


@at_table(FORM, gm=True)
def switch_off(request: TableRequest) -> HttpResponse:
    return _ask(request, actions.switch_off, _("Switch the TV’s link off?"), _("Switch it off"))


def _ask(
    request: TableRequest, act: Callable[[Write], None], title: str, button: str
) -> HttpResponse:
    form = AsShownForm(posted(request), about=request.campaign.tv_code)
    if form.is_valid():
        act(request.write)
        return redirect("tv-link", request.campaign.pk)
    lead = _(
        "Every TV and overlay that has this link stops showing the table, and needs a new one."
    )
    return prompt(request, form, title, button, lead=lead)
