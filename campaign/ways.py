"""The ways in, as the record of revoked ones names them."""

from campaign.models import Account, Seat
from campaign.revoked import Way

REMOVED = "removed"  # the successor to a seat that went to nobody


def seat(place: Seat, account: Account) -> Way:
    return "seat", place.pk, account.identity


def spare_key(place: Seat, account: Account) -> Way:
    return "spare key", place.pk, account.identity


def gm(place: Seat, account: Account) -> Way:
    """Its successor is the identity of whoever owned the campaign afterwards."""
    return "gm", place.pk, account.identity


def code(secret: str) -> Way:
    """Of an invitation or a TV's link."""
    return "code", secret


def password(account: Account) -> Way:
    """Even one that was never chosen, since its devices are signed in by it."""
    return "password", account.password


def making_campaigns(account: Account) -> Way:
    return "making campaigns", account.identity
