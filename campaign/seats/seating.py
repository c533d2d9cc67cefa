"""Taking a seat. Whoever calls these has checked the invitation, the link or the GM."""

from django.utils.translation import gettext as _

from campaign import limits, revoked, ways
from campaign.accounts import passwords
from campaign.features import shut_out
from campaign.models import Account, Knock, Seat, SpareKey
from campaign.seats.queries import seat_of
from campaign.writing.writes import Write
from rules.names import bare, pick, spelling, tidy
from rules.refusal import Refusal


def add(write: Write, name: str, account: Account | None = None, *, twin: bool = False) -> Seat:
    """With `twin`, the name may differ from another seat's only in its quotes and dashes."""
    seats = write.campaign.seats
    taken = pick(name, seats.filter(folded=spelling(name)) if twin else seats.all())
    if account and bare(name):  # on a new phone, Íñigo may well type inigo
        taken = taken or next((each for each in seats.all() if bare(each.name) == bare(name)), None)
    if taken:
        if taken.retired:
            refusal = _(
                "This table has a seat called {name}. Ask the GM for a link to that seat if"
                " that is you, or else choose another name."
            )
        else:
            refusal = _(
                "This table has a seat called {name}. Pick “I already play here” if that is"
                " you, or else choose another name."
            )
        raise Refusal(refusal.format(name=taken.name))
    if seats.count() >= limits.SEATS:
        refusal = _("This table has {most} seats, the most there can be. Ask the GM.")
        raise Refusal(refusal.format(most=limits.SEATS))
    seat = seats.create(name=tidy(name), folded=spelling(name), account=account)
    if account:
        _settle(write, seat, account)
    return seat


def hand_over(write: Write, seat: Seat, account: Account) -> None:
    """Bind a seat to an account, which cuts off the one that had it."""
    if (other := seat_of(account.pk, write.campaign)) and other != seat:
        raise Refusal(
            _(
                "This browser is already at the table as {other}. Use {name}’s own device, "
                "or a private window."
            ).format(other=other.name, name=seat.name)
        )
    if seat.account_id:
        shut_out([seat])
    vacate(seat)
    seat.account, seat.retired = account, False
    seat.save()
    _settle(write, seat, account)
    ways.note_holders(seat)


def admit(write: Write, seat: Seat, account: Account) -> None:
    """Hand a seat to the same person's new device. Their latest password still leads to it."""
    keeper = next((each for each in holders(seat) if each.username), None)
    hand_over(write, seat, account)
    if keeper and keeper != account:
        SpareKey.objects.create(seat=seat, account=keeper)
        revoked.discard(ways.spare_key(seat, keeper))
        ways.note_holders(seat)


def share(write: Write, seat: Seat, account: Account) -> None:
    """Open a seat to the same person's other account as well."""
    _give(write, seat, account)
    passwords.drop_keys(SpareKey.objects.filter(seat=seat))
    SpareKey.objects.create(seat=seat, account=account, in_use=True)
    ways.note_holders(seat)


def holders(seat: Seat) -> list[Account]:
    """Who sits there, and then who has its spare key."""
    return [*filter(None, [seat.account]), *Account.objects.filter(spare_keys__seat=seat)]


def vacate(seat: Seat) -> None:
    """End every claim on a seat, for good."""
    for holder in holders(seat):
        revoked.add(ways.seat(seat, holder))
        revoked.add(ways.spare_key(seat, holder))
    SpareKey.objects.filter(seat=seat).delete()
    close_ways_in(seat)


def close_ways_in(seat: Seat) -> None:
    seat.links.all().delete()
    seat.knocks.all().delete()


def knock(write: Write, seat: Seat, account: Account) -> None:
    # A second try must leave the knock that the GM is looking at.
    if not account.knocks.filter(seat=seat).exists():
        stop_knocking(write, account)
        Knock.objects.create(seat=seat, account=account, at=write.now)


def stop_knocking(write: Write, account: Account) -> None:
    account.knocks.filter(seat__campaign=write.campaign).delete()


def _settle(write: Write, seat: Seat, account: Account) -> None:
    _give(write, seat, account)
    # An account made by knocking is named after the first seat tapped, perhaps by mistake.
    if not (account.is_host or account.username or account.seats.exclude(pk=seat.pk).exists()):
        account.name = seat.name
        account.save(update_fields=["name"])


def _give(write: Write, seat: Seat, account: Account) -> None:
    """An account has one seat at a table, so getting one ends its claims to any other."""
    stop_knocking(write, account)
    passwords.drop_keys(account.spare_keys.filter(seat__campaign=write.campaign))
    revoked.discard(ways.seat(seat, account))
    revoked.discard(ways.spare_key(seat, account))
