"""Fetching is the permission check: 404 for an outsider, 403 for a member who may not."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from campaign.compiled import compiled
from campaign.models import Account, Seat
from campaign.turns import locking


def account_of(request: HttpRequest) -> Account:
    if not isinstance(request.user, Account) or not request.user.is_authenticated:
        raise Http404
    return request.user


def founder_of(request: HttpRequest) -> Account:
    account = account_of(request)
    if not account.may_make_campaigns:
        raise PermissionDenied("The host decides who makes campaigns here. Ask them.")
    return account


def host_of(request: HttpRequest) -> Account:
    account = account_of(request)
    if not account.is_host:
        raise PermissionDenied("Only the host can do that. Ask them.")
    return account


@compiled
def _seats(campaign: int, account: int, *, lock: bool) -> QuerySet[Seat]:
    seats = Seat.objects.filter(campaign=campaign, account=account).select_related("campaign")
    return locking(seats) if lock else seats


def own_seat(request: HttpRequest, campaign_id: int, *, lock: bool = False) -> Seat:
    """The asker's seat. A retired seat has no account."""
    for seat in _seats(campaign_id, account_of(request).pk, lock=lock):
        return seat
    raise Http404


def require_gm(seat: Seat) -> None:
    if not seat.is_gm:
        raise PermissionDenied("Only the GM can do that. Ask them.")
