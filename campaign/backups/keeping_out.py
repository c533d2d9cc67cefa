"""A restore lets nobody back who was shut out: what the record names is closed again."""

from collections.abc import Callable, Iterator

from django.db.models import F

from campaign import revoked, ways
from campaign.accounts.visitors import new_account
from campaign.models import Account, Campaign, Seat, SpareKey, new_code
from campaign.seats.queries import heir_to


def close_again() -> list[str]:
    """Returns what it closed, for the host. In a database that is up to date, that is nothing."""
    accounts = {account.identity: account for account in Account.objects.all()}
    closed = [line for account in accounts.values() for line in _account(account)]
    for model, way in revoked.ROWS.items():
        if gone := [row.pk for row in model._default_manager.all() if revoked.has(way(row))]:
            model._default_manager.filter(pk__in=gone).delete()
            closed.append(f"{model._meta.verbose_name_plural} ({len(gone)})")
    seats = Seat.objects.exclude(account=None).select_related("account", "campaign")
    for pk in [seat.pk for seat in seats.order_by("pk") if _is_out_of_date(seat)]:
        closed += _seat(seats.get(pk=pk), accounts)
    for key in SpareKey.objects.select_related("seat", "account"):
        closed += _spare_key(key)
    for campaign in Campaign.with_deleted.all():
        closed += _codes(campaign)
    if closed:
        Campaign.with_deleted.update(revision=F("revision") + 1)
    return closed


def _account(account: Account) -> Iterator[str]:
    """The latest password comes back, and with it the devices that it signed in."""
    username = ""
    while newer := revoked.successor(ways.password(account)):
        account.password, username = newer.split(" ", 1)
    if username:
        if not Account.objects.filter(username=username).exists():
            account.username = username
        account.save()
        account.arrivals.all().delete()
        yield f"{account}’s old password and devices"
    if account.may_make_campaigns and revoked.has(ways.making_campaigns(account)):
        account.may_make_campaigns = False
        account.save()
        yield f"{account}’s leave to make campaigns"


def _is_out_of_date(seat: Seat) -> bool:
    assert seat.account
    stepped_down = seat.is_gm and revoked.has(ways.gm(seat, seat.account))
    return stepped_down or revoked.has(ways.seat(seat, seat.account))


def _seat(seat: Seat, accounts: dict[str, Account]) -> Iterator[str]:
    old = seat.account
    assert old
    if seat.is_gm and revoked.has(ways.gm(seat, old)):
        if seat.is_owner and not _pass_ownership(seat, accounts):
            # Its heir joined after the backup. The seat waits for them, as a campaign needs a GM.
            seat.account = new_account(seat.name)
            seat.save()
            yield f"{seat}’s seat in {seat.campaign}, which “skillbook link” gives to its new GM"
            return
        seat.is_gm = False
        seat.save()
        yield f"{seat} as a GM of {seat.campaign}"
    if not revoked.has(ways.seat(seat, old)):
        return
    latest = _latest(old.identity, accounts, lambda account: ways.seat(seat, account))
    heir = accounts.get(latest)
    SpareKey.objects.filter(seat=seat, account=heir).delete()
    if latest == ways.REMOVED and not seat.is_owner:
        seat.account, seat.retired, seat.is_gm = None, True, False
    else:
        # An empty seat would be anybody's who has the invitation, so somebody must stand in.
        is_free = heir and not seat.campaign.seats.filter(account=heir).exists()
        seat.account = heir if is_free else new_account(seat.name)
        if old.username and not revoked.has(ways.spare_key(seat, old)):
            SpareKey.objects.update_or_create(seat=seat, defaults={"account": old, "in_use": False})
    seat.save()
    yield f"{seat}’s {'seat' if seat.retired else 'old devices'} in {seat.campaign}"


def _pass_ownership(seat: Seat, accounts: dict[str, Account]) -> bool:
    assert seat.account
    seated = {
        each.account.identity: each
        for each in seat.campaign.seats.select_related("account")
        if each.account
    }
    latest = _latest(
        seat.account.identity,
        {identity: accounts[identity] for identity in seated.keys() & accounts.keys()},
        lambda account: ways.gm(seated[account.identity], account),
    )
    heir = seated.get(latest) or heir_to(seat)
    if not heir or heir == seat:
        return False
    seat.is_owner = False
    seat.save()
    Seat.objects.filter(pk=heir.pk).update(is_owner=True, is_gm=True)
    return True


def _latest(
    identity: str, accounts: dict[str, Account], way: Callable[[Account], revoked.Way]
) -> str:
    """Who has something now, however often it has changed hands since."""
    left = dict(accounts)
    while (account := left.pop(identity, None)) and revoked.has(way(account)):
        identity = revoked.successor(way(account))
    return identity


def _spare_key(key: SpareKey) -> Iterator[str]:
    if key.seat.retired or revoked.has(ways.spare_key(key.seat, key.account)):
        key.delete()
    elif key.in_use and revoked.has(ways.seat(key.seat, key.account)):
        key.in_use = False
        key.save()
    else:
        return
    yield f"{key.account}’s other way to {key.seat}’s seat"


def _codes(campaign: Campaign) -> Iterator[str]:
    if revoked.has(ways.code(campaign.join_code)):
        campaign.join_code = new_code()
        campaign.save(update_fields=["join_code"])
        yield f"the old invitation to {campaign}"
    if campaign.tv_code and revoked.has(ways.code(campaign.tv_code)):
        campaign.tv_code = None
        campaign.save(update_fields=["tv_code"])
        yield f"the old TV link of {campaign}"
