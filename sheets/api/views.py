"""The page where a person makes and revokes their seat's tokens."""

from typing import Any, cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from campaign import access
from campaign.accounts import sessions
from campaign.models import new_code
from campaign.pages import TableRequest, page, posted
from campaign.web.decorators import FORM, WRITE, at_table
from campaign.writing import once, receipts
from campaign.writing.writes import begin_write
from rules.refusal import Refusal
from sheets.api import actions, tokens
from sheets.api.forms import RevokeForm, TokenForm


@require_http_methods(FORM)
def own_tokens(plain: HttpRequest, campaign_id: int) -> HttpResponse:
    """Not `at_table`, whose receipt would keep the key from which the token is worked out."""
    request = cast(TableRequest, plain)
    request.seat = seat = access.own_seat(request, campaign_id)
    timezone.activate(seat.campaign.zone)
    form, secret = TokenForm(posted(request)), ""
    if form.is_valid():
        with form.showing_refusals("name"):
            secret = _make_once(request, form.cleaned_data)
    response = page(
        request,
        "api/tokens.html",
        form=TokenForm() if secret else form,
        secret=secret,
        tokens=seat.tokens.order_by("pk"),
        address=request.build_absolute_uri(reverse("api:campaign", args=[campaign_id])),
    )
    if secret:
        response.status_code = 200
    return response


def _make_once(request: TableRequest, said: dict[str, Any]) -> str:
    """A form that is sent again shows the token that it made, and never revives it."""
    campaign_id, key = request.seat.campaign_id, request.POST.get("key") or new_code()
    secret = tokens.derived(sessions.device(request.session), request.seat.pk, key, said)
    with begin_write(lambda: access.own_seat(request, campaign_id, lock=True)) as write:
        once.require_this_epoch(request)
        if not receipts.recall(write.seat, secret):
            actions.make_token(write, secret=secret, **said)
            receipts.remember(write.seat, secret)
        elif not tokens.find(secret):
            raise Refusal(_("That token has been revoked. You can make a new one."))
    return secret


@at_table(WRITE)
def revoke(request: TableRequest) -> HttpResponse:
    form = RevokeForm(request.POST)
    if not form.is_valid():
        raise Refusal(_("That form was incomplete. Reload the page and try again."))
    actions.revoke_token(request.write, form.cleaned_data["digest"])
    messages.success(request, _("That token no longer works."))
    return redirect("tokens", request.campaign.pk)
