"""The ways in, as the record of revoked ones names them, and who took their places."""

from pydantic import BaseModel

from campaign import revoked
from campaign.models import Account, Campaign, Seat, SpareKey
from campaign.revoked import Way


def seat(place: Seat, account: Account) -> Way:
    return "seat", place.identity, account.identity


def spare_key(place: Seat, account: Account) -> Way:
    return "spare key", place.identity, account.identity


def gm(place: Seat) -> Way:
    return "gm", place.identity


def code(secret: str) -> Way:
    """Of an invitation or a TV's link. Its successor is the next code, if there is one."""
    return "code", secret


def password(account: Account) -> Way:
    """Even one that was never chosen, since its devices are signed in by it."""
    return "password", account.password


def making_campaigns(account: Account) -> Way:
    return "making campaigns", account.identity


class Person(BaseModel, from_attributes=True):
    """Enough of an account to make it again, with its devices still signed in."""

    id: int
    identity: str
    name: str
    username: str | None
    password: str


class Holders(BaseModel):
    """Who had a seat last."""

    seat: str  # its identity
    name: str
    account: Person | None
    spare: Person | None
    spare_in_use: bool = False


def note_holders(place: Seat) -> None:
    """Call it after any change of who has a seat, or owns a campaign."""
    key = SpareKey.objects.filter(seat=place).first()
    holders = Holders(
        seat=place.identity,
        name=place.name,
        account=Person.model_validate(place.account) if place.account else None,
        spare=Person.model_validate(key.account) if key else None,
        spare_in_use=bool(key and key.in_use),
    )
    revoked.add(("holders", place.identity), holders.model_dump_json())
    if place.is_owner:
        revoked.add(("owner", place.campaign.identity), holders.model_dump_json())


def last_holders(place: Seat) -> Holders | None:
    return _read(("holders", place.identity))


def last_owner(campaign: Campaign) -> Holders | None:
    return _read(("owner", campaign.identity))


def _read(way: Way) -> Holders | None:
    return Holders.model_validate_json(said) if (said := revoked.successor(way)) else None
