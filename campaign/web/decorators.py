"""The decorator on every view inside a campaign. It is why a roll counts exactly once."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any, cast
from urllib.parse import urlsplit

from django.core.exceptions import PermissionDenied
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from campaign import access
from campaign.models import Seat
from campaign.pages import TableRequest, page
from campaign.redrawing import catching_up
from campaign.web import real_dice
from campaign.web.errors import explain
from campaign.writing import once, receipts
from campaign.writing.writes import begin_write
from rules.dice import DiceNeeded
from rules.refusal import Refusal

View = Callable[..., HttpResponseBase]
Run = Callable[[Seat], HttpResponseBase]

READ = ("GET", "HEAD")
WRITE = ("POST",)
FORM = READ + WRITE


def at_table(methods: tuple[str, ...], *, gm: bool = False) -> Callable[[View], View]:
    """Find the asker's seat, or 404. A POST runs in a write, and once per one-time key.

    `gm` keeps a page from players. What it would change is guarded by the action itself.
    """

    def decorate(view: View) -> View:
        view = require_http_methods(methods)(view)

        @wraps(view)
        def wrapper(plain: HttpRequest, campaign_id: int, **kwargs: Any) -> HttpResponseBase:
            request = cast(TableRequest, plain)

            def run(seat: Seat) -> HttpResponseBase:
                request.seat, request.campaign = seat, seat.campaign
                timezone.activate(seat.campaign.zone)
                if gm:
                    access.require_gm(seat)
                return view(request, **kwargs)

            try:
                return (_post if request.method == "POST" else _get)(request, campaign_id, run)
            except DiceNeeded as needed:
                return real_dice.ask(request, needed)
            except Refusal as refusal:
                return page(request, "refused.html", refusal=refusal)

        return wrapper

    return decorate


def _get(request: TableRequest, campaign_id: int, run: Run) -> HttpResponseBase:
    request.seat = access.own_seat(request, campaign_id)
    return catching_up.patch(request) if catching_up.is_current(request) else run(request.seat)


class NoAction(Exception):
    """The view has answered without acting, as it does to show a form's errors."""


def _post(request: TableRequest, campaign_id: int, run: Run) -> HttpResponseBase:
    """Act, and keep a receipt in the same transaction.

    A repeat is rare, so nobody looks for one first. It fails, on the receipt's unique key if
    not before, is rolled back, and gets the answer that the receipt holds.
    """
    if request.headers.get("Skillbook-Account") not in (None, str(request.user.pk)):
        return _for_somebody_else(request)
    access.account_of(request)  # a stranger does not get as far as the lock
    asker = partial(access.own_seat, request, campaign_id, lock=True)
    try:
        with begin_write(asker, real_dice.source(request)) as request.write:
            request.seat = request.write.seat
            once.require_this_epoch(request)
            before = request.seat.campaign.last_entry
            response = run(request.seat)
            if not request.write.acted:
                raise NoAction
            location = response.get("Location") or response["Content-Location"]
            logged = range(before + 1, request.seat.campaign.last_entry + 1)
            receipts.keep(request, request.seat, location, logged)
    except (NoAction, Refusal, IntegrityError, PermissionDenied, Http404) as failure:
        if hasattr(request, "seat") and (first := receipts.first_answer(request, request.seat)):
            return _saved(request, HttpResponseRedirect(first))
        if isinstance(failure, NoAction):
            return response
        raise
    return _saved(request, response)


def _for_somebody_else(request: HttpRequest) -> HttpResponse:
    """A write that waited in the browser counts only as the person who made it."""
    advice = _(
        "Whoever did this is no longer signed in on this device. It waits until they are again."
    )
    return explain(request, 409, _("Not sent yet"), advice)


def _saved(request: TableRequest, response: HttpResponseBase) -> HttpResponseBase:
    """htmx stays on the page when the answer only leads back to it."""
    if not request.htmx:
        return response
    if location := response.get("Location"):
        here = urlsplit(request.htmx.current_url or "").path
        staying = urlsplit(location).path == here
        response = HttpResponse(status=204) if staying else HttpResponseClientRedirect(location)
    response["Skillbook-Saved"] = request.seat.campaign.revision
    return response
