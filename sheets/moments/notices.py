"""What somebody else did to a seat's characters. Each stays in its tray until it has been seen."""

from collections import defaultdict
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import F, Q
from django.utils.translation import gettext as _

from campaign.models import Campaign, Seat
from campaign.redrawing.regions import cached
from rules.words import coins, figure, listed
from sheets.log.events import Undone
from sheets.models import Counter, Status
from sheets.moments.changes import MOST, changes_lately, character_in, key_of
from sheets.parts import Part
from sheets.party.events import Rewarded
from sheets.party.tonight.events import Lent


class Wound(NamedTuple):
    key: str
    at: datetime
    name: str
    amount: int
    hp: int  # as it is now


class Notice(NamedTuple):
    key: str
    at: datetime
    text: str


def wounds_for(seat: Seat) -> list[Wound]:
    return [
        Wound(
            key_of(row["pk"], row["entry__at"]),
            row["entry__at"],
            row["character__name"],
            row["before"] - row["after"],
            row["character__hp"],
        )
        for row in _dealt_to(seat)
        if row["counter"] == Counter.HP
    ][-MOST:]


def notices_for(seat: Seat) -> list[Notice]:
    rewards = _rewards([row for row in _dealt_to(seat) if row["counter"] != Counter.HP])
    loans = [
        Notice(
            key_of(f"loan-{loan['number']}", loan["at"]),
            loan["at"],
            _("{name} is lent to you. Switch to them from your sheet’s name.").format(
                name=loan["character__name"]
            ),
        )
        for loan in _loans_to(seat).values()
    ]
    return loans + rewards[-MOST:]


def _rewards(changes: list[Any]) -> list[Notice]:
    """One for each character in each entry."""
    given = defaultdict(list)
    for row in changes:
        given[row["entry__number"], row["character"]].append(row)
    return [
        Notice(
            key_of(first["pk"], first["entry__at"]),
            first["entry__at"],
            _("{name} got {amounts}.").format(
                name=first["character__name"], amounts=listed(map(_amount, [first, *rest]))
            ),
        )
        for first, *rest in given.values()
    ]


def _amount(row: Any) -> str:
    by = row["after"] - row["before"]
    return (
        coins(by) if row["counter"] == Counter.COIN else _("{amount} XP").format(amount=figure(by))
    )


def _dealt_to(seat: Seat) -> list[Any]:
    """The HP that a GM took, and their rewards. A borrower is told of none from before the loan."""
    campaign, loans = seat.campaign, _loans_to(seat)
    return [
        row
        for row in cached(campaign, "dealt", [Part.HP], lambda: _dealt(campaign))
        if row["entry__seat"] != seat.pk
        and seat.pk in character_in(campaign, row)["players"]
        and row["entry__number"] > loans.get(row["character"], {}).get("number", 0)
    ]


def _dealt(campaign: Campaign) -> list[Any]:
    hurt = Q(counter=Counter.HP, after__lt=F("before"), entry__seat__is_gm=True)
    dealt = (hurt & ~Q(entry__kind=Undone.kind)) | Q(entry__kind=Rewarded.kind)
    return changes_lately(campaign, dealt & Q(entry__undo=None, character__status=Status.ACTIVE))


def _loans_to(seat: Seat) -> dict[int, Any]:
    """The entry that lent it each character that it has."""
    campaign = seat.campaign

    def loans() -> list[Any]:
        lent = campaign.entries.of(Lent).filter(character__lent_to__isnull=False)
        columns = "number", "at", "character", "character__name", "character__lent_to"
        return sorted(lent.values(*columns), key=lambda loan: loan["number"])

    standing = [] if campaign.has_lapsed else cached(campaign, "loans", [], loans)
    return {loan["character"]: loan for loan in standing if loan["character__lent_to"] == seat.pk}
