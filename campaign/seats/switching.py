"""Signing in on a device that is somebody's only way to their seats must not lose them those."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from campaign.forms import Form, tick
from campaign.models import Account, Seat
from campaign.seats import seating
from campaign.writing.writes import begin_write
from rules.refusal import Refusal
from rules.words import listed


def _leaving(request: HttpRequest) -> Account | None:
    """Whoever is signed in here, if they have no password to come back with."""
    user = request.user
    return user if isinstance(user, Account) and not user.username else None


def _at_stake(old: Account) -> list[Seat]:
    """Its seats that no password leads to."""
    seats = Seat.objects.open_to(old.pk).filter(
        account__username=None, spare_key__account__username=None
    )
    return list(seats.select_related("campaign").order_by("campaign"))


def _are_one_person(old: Account, new: Account) -> bool:
    """A GM has said so, by letting the one into the other's seat."""
    return Seat.objects.filter(account=old, spare_key__account=new).exists()


def offer_to_keep(form: Form, request: HttpRequest, new: Account | None = None) -> None:
    """Give a form that signs somebody in the tick that `keep_seats` may need."""
    if (old := _leaving(request)) and old != new and (seats := _at_stake(old)):
        label = _("I am {name} too: keep my seat in {campaigns}").format(
            name=old, campaigns=listed(seat.campaign.name for seat in seats)
        )
        form.fields["keep"] = tick(label)


def keep_seats(request: HttpRequest, new: Account, *, ticked: bool) -> None:
    """Call it in the transaction that lets `new` in. Both accounts then share those seats."""
    if not (old := _leaving(request)) or old == new:
        return
    theirs = {seat.campaign_id: seat for seat in Seat.objects.open_to(new.pk)}
    seats = [seat for seat in _at_stake(old) if theirs.get(seat.campaign_id) != seat]
    if old.is_host or any(seat.campaign_id in theirs for seat in seats):
        raise Refusal(
            _(
                "{name} is signed in here, and has no password to get back in with. Use another "
                "device or a private window, or have {name} choose a password first."
            ).format(name=old)
        )
    if seats and not (ticked or _are_one_person(old, new)):
        raise Refusal(
            _(
                "{name} is signed in here, and has no password to get back in with. If that is "
                "you too, tick the box. If not, use another device or a private window."
            ).format(name=old)
        )
    for seat in seats:
        with begin_write(seat) as write:
            seating.share(write, write.seat, new)
    for knock in old.knocks.select_related("seat"):  # or the GM would let in a device that is gone
        with begin_write(knock.seat) as write:
            seating.stop_knocking(write, old)
