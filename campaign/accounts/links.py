"""One-time links. Only a digest is stored, so a copy of the database lets nobody in."""

import hashlib
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from campaign.models import Account, Link, Seat, new_code

LIFETIME = timedelta(days=7)


def _digest(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()


def _replace(code: str = "", account: Account | None = None, seat: Seat | None = None) -> str:
    Link.objects.filter(account=account, seat=seat).delete()
    return _add(code or new_code(), account, seat)


def _add(code: str, account: Account | None, seat: Seat | None) -> str:
    Link.objects.create(
        digest=_digest(code), account=account, seat=seat, expires=timezone.now() + LIFETIME
    )
    return reverse("link", args=[code])


def for_first_host() -> str:
    return _replace()


def for_account(account: Account, code: str = "") -> str:
    return _replace(code, account=account)


def for_host(host: Account) -> str:
    """For a host who may be locked out. A link that they were given already goes on working."""
    return _add(new_code(), host, None)


def for_seat(seat: Seat, code: str = "") -> str:
    return _replace(code, seat=seat)


def find(code: str) -> Link | None:
    return Link.objects.filter(
        digest=_digest(code), expires__gt=timezone.now(), seat__campaign__deleted_at=None
    ).first()


def use(link: Link) -> bool:
    """Use up a link and its like. Of two people at the same instant, only one gets True."""
    if not Link.objects.filter(pk=link.pk).delete()[0]:
        return False
    Link.objects.filter(account=link.account, seat=link.seat).delete()
    return True
