"""A form's one-time key is kept with what it did, so that sending it again does nothing more."""

import hashlib
import re
from collections.abc import Iterable

from django.http import HttpRequest
from django.utils.translation import gettext as _

from campaign.models import Receipt, Seat
from rules.refusal import Refusal

KEY = re.compile(r"[\w-]{8,64}", re.ASCII)
BARRED = "barred"  # the digest of a form that was cancelled

Key = str | tuple[str, str]  # the pair is whose key it is, and the key


def keep(request: HttpRequest, seat: Seat, location: str, logged: range = range(0)) -> None:
    """`logged` is the numbers of its entries. Raises IntegrityError if the key has been used."""
    seat.receipts.create(
        key=_whole(request.POST.get("key", "")),
        digest=_digest(request),
        location=location,
        entries=[logged[0], logged[-1]] if logged else [],
    )


def bar(seat: Seat, key: str) -> Receipt:
    """Use a key up, so that its form does nothing if it comes. One that has come keeps its own."""
    return seat.receipts.get_or_create(key=_whole(key), defaults={"digest": BARRED})[0]


def standing(seat: Seat, keys: Iterable[str]) -> set[str]:
    """Those whose forms were acted on, and not cancelled."""
    used = seat.receipts.filter(key__in=[key for key in keys if KEY.fullmatch(key)])
    return set(used.exclude(digest=BARRED).values_list("key", flat=True))


def first_answer(request: HttpRequest, seat: Seat) -> str | None:
    """Where this form led, if it has been acted on before."""
    key = request.POST.get("key", "")
    receipt = seat.receipts.filter(key=key).first() if KEY.fullmatch(key) else None
    if receipt and receipt.digest == BARRED:
        raise Refusal(_("That was cancelled, so nothing was done."))
    if receipt and receipt.digest != _digest(request):
        raise Refusal(
            _(
                "That form was already sent once, saying something else, and the first one "
                "stands. Reload the page to send another."
            )
        )
    return receipt.location if receipt else None


def remember(seat: Seat, key: Key, said: object = None, answer: str = "") -> None:
    """A receipt for a write that leads to no page, so its `location` is the answer itself."""
    seat.receipts.create(key=_hidden(key), digest=_hash(said), location=answer)


def recall(seat: Seat, key: Key) -> Receipt | None:
    return seat.receipts.filter(key=_hidden(key)).first()


def is_of(receipt: Receipt, said: object) -> bool:
    return receipt.digest == _hash(said)


def _hidden(key: Key) -> str:
    """Any text may be such a key. It is not stored, and is never taken for a form's."""
    return f"#{_hash(key)}"


def _whole(key: str) -> str:
    if not KEY.fullmatch(key):
        raise Refusal(_("That form was incomplete. Reload the page and try again."))
    return key


def _digest(request: HttpRequest) -> str:
    said = sorted(
        each
        for each in request.POST.lists()
        if each[0] not in ("csrfmiddlewaretoken", "epoch", "next")
    )
    return _hash((request.path, said))


def _hash(said: object) -> str:
    return hashlib.sha256(repr(said).encode()).hexdigest()[:32]
