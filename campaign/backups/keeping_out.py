"""A restore lets nobody back who was shut out: what the record names is closed again.

Whoever had taken their place has it again, even if they came after the backup.
"""

from collections.abc import Iterator

from django.core.management.color import no_style
from django.db import connection
from django.db.models import F

from campaign import revoked, ways
from campaign.models import Account, Campaign, Seat, SpareKey
from rules.names import spelling


def close_again() -> list[str]:
    """Returns what it closed, for the host. In a database that is up to date, that is nothing."""
    seats = Seat.objects.select_related("account", "campaign").order_by("pk")
    closed = [
        *(line for seat in seats.filter(is_gm=True) for line in _gm(seat)),
        *(line for seat in seats.filter(retired=False) for line in _holder(seat)),
        *(line for seat in seats.select_related("spare_key") for line in _spare_key(seat)),
        *(line for account in Account.objects.all() for line in _account(account)),
        *(line for campaign in Campaign.with_deleted.all() for line in _codes(campaign)),
        *_rows(),
    ]
    if closed:
        Campaign.with_deleted.update(revision=F("revision") + 1)
    return closed


def _gm(seat: Seat) -> Iterator[str]:
    if revoked.has(ways.gm(seat)):
        Seat.objects.filter(pk=seat.pk).update(is_gm=False, is_owner=False)
        if seat.is_owner and (owner := ways.last_owner(seat.campaign)):
            _crown(seat.campaign, owner)
        yield f"{seat} as a GM of {seat.campaign}"


def _crown(campaign: Campaign, owner: ways.Holders) -> None:
    seats = campaign.seats.all()
    heir = next((seat for seat in seats if seat.identity == owner.seat), None)
    if not heir:
        is_taken = seats.filter(folded=spelling(owner.name)).exists()
        name = f"{owner.name:.50} ({len(seats)})" if is_taken else owner.name
        heir = Seat(campaign=campaign, name=name, folded=spelling(name), mark=owner.seat)
    heir.is_owner = heir.is_gm = True
    heir.save()
    if owner.account and not heir.account:
        _sit(heir, _account_of(owner.account))


def _holder(seat: Seat) -> Iterator[str]:
    """Give a seat to its last holder. Left unclaimed, anybody invited could take it."""
    last = ways.last_holders(seat)
    if revoked.has(ways.seat(seat, seat.account)) if seat.account else last:
        _sit(seat, _account_of(last.account) if last and last.account else None)
        yield f"{seat}’s {'seat' if seat.retired else 'old devices'} in {seat.campaign}"


def _sit(seat: Seat, account: Account | None) -> None:
    if account:  # an account has only one seat at a table
        seat.campaign.seats.filter(account=account).update(account=None)
        account.spare_keys.filter(seat__campaign=seat.campaign).delete()
    seat.account, seat.retired = account, not account
    seat.save(update_fields=["account", "retired"])


def _spare_key(seat: Seat) -> Iterator[str]:
    key, last = getattr(seat, "spare_key", None), ways.last_holders(seat)
    if key and (seat.retired or revoked.has(ways.spare_key(seat, key.account))):
        key.delete()
        yield f"{key.account}’s other way to {seat}’s seat"
    elif key:
        is_shut = revoked.has(ways.seat(seat, key.account))
        used = last and last.spare_in_use and last.spare
        if key.in_use and is_shut:
            SpareKey.objects.filter(pk=key.pk).update(in_use=False)
            yield f"{key.account}’s other way to {seat}’s seat"
        elif used and used.identity == key.account.identity and not is_shut:
            SpareKey.objects.filter(pk=key.pk).update(in_use=True)
        return
    if last and last.spare and last.account and seat.account:
        spare = _account_of(last.spare)
        is_seated = Seat.objects.open_to(spare.pk).filter(campaign=seat.campaign).exists()
        is_same = last.account.identity == seat.account.identity
        if is_same and not (is_seated or revoked.has(ways.spare_key(seat, spare))):
            in_use = not revoked.has(ways.seat(seat, spare))
            SpareKey.objects.create(seat=seat, account=spare, in_use=in_use)


def _account_of(person: ways.Person) -> Account:
    """Find their account. One newer than the backup is made again, with its id if that is free."""
    accounts = Account.objects.all()
    alike = accounts.filter(mark=person.identity) | accounts.filter(pk=person.id)
    if found := next((each for each in alike if each.identity == person.identity), None):
        return found
    account = accounts.create(
        pk=None if alike else person.id,
        mark=person.identity,
        name=person.name,
        username=_if_free(person.username),
        password=person.password,
    )
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [Account]):
            cursor.execute(statement)
    return account


def _if_free(username: str | None) -> str | None:
    return None if Account.objects.filter(username=username).exists() else username


def _account(account: Account) -> Iterator[str]:
    """The latest password comes back, and with it the devices that it signed in."""
    username = ""
    while newer := revoked.successor(ways.password(account)):
        account.password, username = newer.split(" ", 1)
    if username:
        account.username = _if_free(username) or account.username
        account.save()
        account.arrivals.all().delete()
        yield f"{account}’s old password and devices"
    if account.may_make_campaigns and revoked.has(ways.making_campaigns(account)):
        account.may_make_campaigns = False
        account.save()
        yield f"{account}’s leave to make campaigns"


def _codes(campaign: Campaign) -> Iterator[str]:
    for field, name in {"join_code": "invitation", "tv_code": "TV link"}.items():
        code = old = getattr(campaign, field)
        while code and revoked.has(ways.code(code)):
            code = revoked.successor(ways.code(code)) or None
        if code != old:
            Campaign.with_deleted.filter(pk=campaign.pk).update(**{field: code})
            yield f"the old {name} of {campaign}"


def _rows() -> Iterator[str]:
    for model, way in revoked.ROWS.items():
        if gone := [row.pk for row in model._default_manager.all() if revoked.has(way(row))]:
            model._default_manager.filter(pk__in=gone).delete()
            yield f"{model._meta.verbose_name_plural} ({len(gone)})"
