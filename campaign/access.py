"""Fetching is the permission check: 404 for an outsider, 403 for a member who may not."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaign.models import Account, Seat
from campaign.writes import locking


def account_of(request: HttpRequest) -> Account:
    if not isinstance(request.user, Account) or not request.user.is_authenticated:
        raise Http404
    return request.user


def founder_of(request: HttpRequest) -> Account:
    account = account_of(request)
    if not account.may_make_campaigns:
        raise PermissionDenied(_("The host decides who makes campaigns here. Ask them."))
    return account


def host_of(request: HttpRequest) -> Account:
    account = account_of(request)
    require_host(account)
    return account


def own_seat(request: HttpRequest, campaign_id: int, *, lock: bool = False) -> Seat:
    """The asker's seat. A retired seat has no account."""
    seats = Seat.objects.filter(campaign=campaign_id, account=account_of(request).pk)
    return get_object_or_404(locking(seats) if lock else seats.select_related("campaign"))


def require_host(account: Account) -> None:
    if not account.is_host:
        raise PermissionDenied(_("Only the host can do that. Ask them."))


def require_gm(seat: Seat) -> None:
    if not seat.is_gm:
        raise PermissionDenied(_("Only the GM can do that. Ask them."))
