"""Fetching is the permission check: 404 for an outsider, 403 for a member who may not."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaign.models import Account, Seat
from campaign.writing.writes import locking


def account_of(request: HttpRequest) -> Account:
    if not isinstance(request.user, Account) or not request.user.is_authenticated:
        raise Http404
    return request.user


def founder_of(request: HttpRequest) -> Account:
    account = account_of(request)
    require_founder(account)
    return account


def host_of(request: HttpRequest) -> Account:
    account = account_of(request)
    require_host(account)
    return account


def own_seat(request: HttpRequest, campaign_id: int, *, lock: bool = False) -> Seat:
    seats = Seat.objects.open_to(account_of(request).pk).filter(campaign=campaign_id)
    return get_object_or_404(locking(seats) if lock else seats.select_related("campaign"))


def require_founder(account: Account) -> None:
    if not account.may_make_campaigns:
        raise PermissionDenied(_("The host decides who makes campaigns here. Ask them."))


def require_host(account: Account) -> None:
    if not account.is_host:
        raise PermissionDenied(_("Only the host can do that. Ask them."))


def require_gm(seat: Seat) -> None:
    if not seat.is_gm:
        raise PermissionDenied(_("Only the GM can do that. Ask them."))


def require_owner(seat: Seat) -> None:
    if not seat.is_owner:
        raise PermissionDenied(_("Only the campaign’s owner can do that. People shows who it is."))


def require_say_over(gm: Seat, seat: Seat) -> None:
    """A GM has a say over every seat but the owner's."""
    require_gm(gm)
    if seat.is_owner and seat != gm:
        raise PermissionDenied(
            _("{name} owns this campaign, so nobody else can change their seat.").format(name=seat)
        )


def require_may_give_away(gm: Seat, seat: Seat) -> None:
    """Whoever can let somebody into a seat can take it. The owner's is safe once it is taken."""
    if seat.account_id:
        require_say_over(gm, seat)
    require_gm(gm)
