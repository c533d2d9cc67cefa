"""Sign-in names and passwords."""

from collections.abc import Iterable

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from campaign import revoked, ways
from campaign.features import shut_out
from campaign.models import Account, Seat, SpareKey
from rules.names import fold, spelling
from rules.refusal import Refusal


def stored_name(typed: str) -> str:
    """The sign-in name that this stands for. Of twins, it is the one that is spelled just so."""
    exact = Account.normalize_username(spelling(typed))
    names = Account.objects.exclude(username=None).order_by("pk").values_list("username", flat=True)
    if names.filter(username=exact).exists():
        return exact
    folded = fold(Account.normalize_username(fold(typed)))
    return next((name for name in names if name and fold(name) == folded), exact)


def choose(account: Account, username: str, password: str) -> None:
    """It signs other devices out, and ends the ways in that were waiting."""
    old = ways.password(account)
    account.username = username
    account.set_password(password)
    try:
        with transaction.atomic():
            account.save(update_fields=["username", "password"])
            account.links.all().delete()
            account.arrivals.all().delete()
            # Or whoever found the lost device could choose a password, and type it.
            drop_keys(account.spare_keys.filter(in_use=False))
            revoked.add(old, f"{account.password} {username}")
            shut_out(Seat.objects.open_to(account.pk))
    except IntegrityError:
        account.refresh_from_db()
        raise Refusal(
            _(
                "Somebody here has that sign-in name. If that is you, sign in with it. "
                "Otherwise choose another."
            )
        ) from None


def drop_keys(keys: Iterable[SpareKey]) -> None:
    for key in keys:
        revoked.add(ways.spare_key(key.seat, key.account))
        key.delete()


@transaction.atomic
def use_spare_keys(account: Account, password: str) -> bool:
    """Once the password has been checked, open the seats that the GM let a new device into.

    The devices that were shut out then must stay out, so they are signed out.
    """
    if not (keys := list(account.spare_keys.filter(in_use=False))):
        return False
    account.spare_keys.update(in_use=True)
    choose(account, account.get_username(), password)
    for key in keys:
        revoked.discard(ways.seat(key.seat, account))
        ways.note_holders(key.seat)
    return True
