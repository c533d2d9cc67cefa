"""A form's one-time key is kept with what it did, so that sending it again does nothing more."""

import hashlib
import re

from django.http import HttpRequest
from django.utils.translation import gettext as _

from campaign.models import Receipt, Seat
from rules.refusal import Refusal

KEY = re.compile(r"[\w-]{8,64}", re.ASCII)


def keep(request: HttpRequest, seat: Seat, location: str) -> None:
    """Raises IntegrityError if the key has been used."""
    key = request.POST.get("key", "")
    if not KEY.fullmatch(key):
        raise Refusal(_("That form was incomplete. Reload the page and try again."))
    Receipt.objects.create(seat=seat, key=key, digest=_digest(request), location=location)


def first_answer(request: HttpRequest, seat: Seat) -> str | None:
    """Where this form led, if it has been acted on before."""
    key = request.POST.get("key", "")
    receipt = seat.receipts.filter(key=key).first() if KEY.fullmatch(key) else None
    if receipt and receipt.digest != _digest(request):
        raise Refusal(
            _(
                "That form was already sent once, saying something else, and the first one "
                "stands. Reload the page to send another."
            )
        )
    return receipt.location if receipt else None


def _digest(request: HttpRequest) -> str:
    said = sorted(
        each
        for each in request.POST.lists()
        if each[0] not in ("csrfmiddlewaretoken", "epoch", "next")
    )
    return hashlib.sha256(repr((request.path, said)).encode()).hexdigest()[:32]
