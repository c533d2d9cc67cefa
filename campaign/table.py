"""The decorator on every view inside a campaign. It is why a roll counts exactly once."""

import hashlib
import re
from collections.abc import Callable
from functools import partial, wraps
from typing import Any, cast
from urllib.parse import urlsplit

from django.core.exceptions import PermissionDenied
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.utils import timezone
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from campaign import access, real_dice
from campaign.models import Receipt, Seat
from campaign.pages import TableRequest, page
from campaign.turns import take_turn
from rules.dice import DiceNeeded
from rules.refusal import Refusal

View = Callable[..., HttpResponseBase]

READ = ("GET", "HEAD")
WRITE = ("POST",)
FORM = READ + WRITE
KEY = re.compile(r"[\w-]{8,64}", re.ASCII)


def at_table(methods: tuple[str, ...], *, gm: bool = False) -> Callable[[View], View]:
    """Find the asker's seat, or 404. A POST runs in a turn, and once per one-time key."""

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

            if request.method == "POST":
                return write(request, campaign_id, run)
            seat = access.own_seat(request, campaign_id)
            if request.headers.get("Skillbook-Revision") == str(seat.campaign.revision):
                return HttpResponse(status=204)
            try:
                return run(seat)
            except Refusal as refusal:
                return page(request, "refused.html", refusal=refusal)

        return wrapper

    return decorate


class NotSaved(Exception):
    """Rolls the turn back when the view has answered with a refusal."""

    def __init__(self, response: HttpResponseBase) -> None:
        self.response = response


def write(
    request: TableRequest, campaign_id: int, run: Callable[[Seat], HttpResponseBase]
) -> HttpResponseBase:
    """Act, and keep a receipt in the same transaction.

    A repeat is rare, so nobody looks for one first. It fails, on the receipt's unique key if
    not before, is rolled back, and gets the answer that the receipt holds.
    """
    key = request.POST.get("key", "")
    access.account_of(request)  # a stranger does not get as far as the lock
    asker = partial(access.own_seat, request, campaign_id, lock=True)
    try:
        with take_turn(asker, real_dice.source(request)) as turn:
            request.turn = turn
            response = run(turn.seat)
            if response.status_code >= 400:
                raise NotSaved(response)
            if not KEY.fullmatch(key):
                raise Refusal("That form was incomplete. Reload the page and try again.")
            location = response.get("Location") or response["Content-Location"]
            Receipt.objects.create(
                seat=turn.seat, key=key, digest=digest(request), location=location
            )
    except (NotSaved, Refusal, IntegrityError, PermissionDenied, Http404) as failure:
        if answer := repeated(request, key):
            return answer
        match failure:
            case NotSaved():
                return failure.response
            case DiceNeeded():
                return real_dice.ask(request, failure)
            case Refusal():
                return page(request, "refused.html", refusal=failure)
        raise
    return saved(request, response)


def repeated(request: TableRequest, key: str) -> HttpResponseBase | None:
    if not (hasattr(request, "seat") and KEY.fullmatch(key)):
        return None
    receipt = request.seat.receipts.filter(key=key).first()
    if not receipt:
        return None
    if receipt.digest == digest(request):
        return saved(request, HttpResponseRedirect(receipt.location))
    refusal = Refusal(
        "That form was already sent once, saying something else, and the first one stands. "
        "Reload the page to send another."
    )
    return page(request, "refused.html", refusal=refusal)


def digest(request: HttpRequest) -> str:
    said = sorted(
        each for each in request.POST.lists() if each[0] not in ("csrfmiddlewaretoken", "next")
    )
    return hashlib.sha256(repr((request.path, said)).encode()).hexdigest()[:32]


def saved(request: TableRequest, response: HttpResponseBase) -> HttpResponseBase:
    """htmx stays on the page when the answer only leads back to it."""
    if not request.htmx:
        return response
    if location := response.get("Location"):
        here = urlsplit(request.htmx.current_url or "").path
        staying = urlsplit(location).path == here
        response = HttpResponse(status=204) if staying else HttpResponseClientRedirect(location)
    response["Skillbook-Saved"] = "yes"
    return response
