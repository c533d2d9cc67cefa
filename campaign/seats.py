"""Who sits where."""

from django.db.models import QuerySet

from campaign import limits
from campaign.compiled import compiled
from campaign.models import Account, Campaign, Knock, Link, Seat
from campaign.turns import Turn
from rules.refusal import Refusal
from rules.words import fold, tidy


def new_account(name: str, *, is_host: bool = False) -> Account:
    account = Account(name=name, is_host=is_host, may_make_campaigns=is_host)
    account.set_unusable_password()
    account.save()
    return account


def lock(account: Account) -> None:
    """For the transaction, so that a double tap cannot found the same campaign twice."""
    Account.objects.select_for_update(no_key=True).get(pk=account.pk)


def runs_campaign(account: Account, name: str) -> bool:
    lock(account)
    return account.seats.filter(is_gm=True, campaign__name=name).exists()


def found(campaign: Campaign, name: str, account: Account | None) -> Seat:
    """Save a new campaign with its first GM."""
    campaign.save()
    return campaign.seats.create(name=name, folded=fold(name), account=account, is_gm=True)


def add(turn: Turn, name: str, account: Account | None = None) -> Seat:
    seats = turn.campaign.seats
    if taken := seats.filter(folded=fold(name)).first():
        advice = (
            "Ask the GM for a link to that seat" if taken.retired else "Pick “I already play here”"
        )
        raise Refusal(
            f"This table has a seat called {taken.name}. {advice} if that is you, "
            "or else choose another name."
        )
    if seats.count() >= limits.SEATS:
        raise Refusal(f"This table has {limits.SEATS} seats, the most there can be. Ask the GM.")
    if account:
        _stop_knocking(turn, account)
    return seats.create(name=tidy(name), folded=fold(name), account=account)


def hand_over(turn: Turn, seat: Seat, account: Account) -> None:
    """Bind a seat to an account, which cuts off the one that had it."""
    if other := turn.campaign.seats.filter(account=account).exclude(pk=seat.pk).first():
        raise Refusal(
            f"This browser is already at the table as {other.name}. "
            f"Use {seat.name}’s own device, or a private window."
        )
    seat.account, seat.retired = account, False
    seat.save()
    seat.links.all().delete()
    seat.knocks.all().delete()
    _stop_knocking(turn, account)


def knock(turn: Turn, seat: Seat, account: Account) -> None:
    _stop_knocking(turn, account)
    Knock.objects.create(seat=seat, account=account, at=turn.now)


def _stop_knocking(turn: Turn, account: Account) -> None:
    account.knocks.filter(seat__campaign=turn.campaign).delete()


@compiled
def knocks_at(campaign: int) -> QuerySet[Knock]:
    return Knock.objects.filter(seat__campaign=campaign).select_related("seat").order_by("pk")


def knocks_for(seat: Seat) -> list[Knock]:
    return knocks_at(seat.campaign_id) if seat.is_gm else []


def set_role(turn: Turn, seat: Seat, *, is_gm: bool) -> None:
    if seat.is_gm and not is_gm:
        _step_down(turn, seat)
    seat.is_gm = is_gm
    seat.save()


def retire(turn: Turn, seat: Seat) -> None:
    if seat.is_gm:
        _step_down(turn, seat)
    seat.account, seat.retired, seat.is_gm = None, True, False
    seat.save()
    seat.links.all().delete()
    seat.knocks.all().delete()


def _step_down(turn: Turn, leaving: Seat) -> None:
    others = turn.campaign.seats.filter(is_gm=True, account__isnull=False).exclude(pk=leaving.pk)
    if not others.exists():
        raise Refusal("A campaign needs a GM. Make somebody else a GM first.")
    # They may have kept a link to anybody's seat, another GM's included.
    Link.objects.filter(seat__campaign=turn.campaign).delete()
