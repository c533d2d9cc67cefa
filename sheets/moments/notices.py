"""What somebody else did to a seat's characters. Each comes to its tray once."""

from collections import defaultdict
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import F, Q
from django.utils.translation import gettext as _

from campaign.models import Campaign, Seat
from campaign.redrawing.regions import cached
from rules.names import by_name
from rules.words import coins, figure, listed
from sheets.clock.events import ClockMoved
from sheets.clock.queries import countdowns, recent_moves
from sheets.growth.queries import latest_opening, too_late
from sheets.log.events import Undone
from sheets.models import Counter, Status
from sheets.models.characters import played_by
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
    stays: bool = True  # or else it goes by itself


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
        if _is_wound(row) and row["character__hp"] < row["before"]  # or else it has healed
    ][-MOST:]


def notices_for(seat: Seat) -> list[Notice]:
    changes = _changes([row for row in _dealt_to(seat) if not _is_wound(row)])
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
    return loans + changes[-MOST:] + _of_the_clock(seat) + _growth_missed(seat)


def _is_wound(row: Any) -> bool:
    return bool(row["counter"] == Counter.HP and row["after"] < row["before"])


def _changes(rows: list[Any]) -> list[Notice]:
    """One for each character in each reward, and each passing of days."""
    made = defaultdict(list)
    for row in rows:
        made[row["entry__number"], row["character"]].append(row)
    return [
        Notice(
            key_of(first["pk"], first["entry__at"]),
            first["entry__at"],
            _told([first, *rest]),
            stays=first["entry__kind"] == Rewarded.kind,
        )
        for first, *rest in made.values()
    ]


def _told(rows: list[Any]) -> str:
    by = {row["counter"]: row["after"] - row["before"] for row in rows}
    hp, xp, coin = (abs(by.get(counter, 0)) for counter in (Counter.HP, Counter.XP, Counter.COIN))
    if rows[0]["entry__kind"] == Rewarded.kind:
        amounts = [xp and _("{amount} XP").format(amount=figure(xp)), coin and coins(coin)]
        sentence = _("{name} got {amounts}.")
    else:
        amounts = [
            hp and _("healed {amount} HP").format(amount=figure(hp)),
            coin and _("paid {coins}").format(coins=coins(coin)),
        ]
        sentence = _("Days pass. {name}: {amounts}.")
    said = listed(str(each) for each in amounts if each)
    return sentence.format(name=rows[0]["character__name"], amounts=said)


def _of_the_clock(seat: Seat) -> list[Notice]:
    """A player's own timers stay for the rest of the day. The others are one passing notice."""
    campaign, moves = seat.campaign, recent_moves(seat.campaign)
    ended = [each for each in countdowns(seat) if each.ended_by]
    if not (ended or (moves and moves[0].unpaid)):
        return []
    own = dict(campaign.characters.filter(played_by(seat)).values_list("pk", "name"))
    found = [
        Notice(key_of(f"timer-{each.timer.pk}", move.at), move.at, each.sentence)
        for each in ended
        if each.timer.character_id in own and (move := each.ended_by)
        if move.after.day == campaign.day
    ]
    told = [
        each.sentence
        for each in sorted(ended, key=lambda each: not each.timer.is_secret)
        if each.has_just_ended and each.timer.character_id not in own
        if seat.is_gm or not each.timer.character_id
    ]
    poor = _("{name} could not pay their living costs.")
    told += [
        poor.format(name=name) for name in moves[0].unpaid if seat.is_gm or name in own.values()
    ]
    latest = Notice(key_of("move", moves[0].at), moves[0].at, " ".join(told[:MOST]), stays=False)
    return found[-MOST:] + [latest] * bool(told)


def _growth_missed(seat: Seat) -> list[Notice]:
    """One late roll after “End” is enough to close everybody's growth (K5)."""
    campaign = seat.campaign
    opening = latest_opening(campaign)
    if not (opening and opening.ended):
        return []
    missed = too_late(campaign, opening).filter(Q() if seat.is_gm else played_by(seat))
    if not (names := by_name(missed.values_list("name", flat=True))):
        return []
    at = campaign.entries.values_list("at", flat=True).get(number=opening.ended)
    said = _("A new game session has closed growth for {names}. The ticks stay for next time.")
    return [Notice(key_of("growth-closed", at), at, said.format(names=listed(names)))]


def _dealt_to(seat: Seat) -> list[Any]:
    """What a GM took, gave or let pass. A borrower is told of nothing from before the loan."""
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
    dealt = (hurt & ~Q(entry__kind=Undone.kind)) | Q(
        entry__kind__in=[Rewarded.kind, ClockMoved.kind]
    )
    return changes_lately(campaign, dealt & Q(entry__undo=None, character__status=Status.ACTIVE))


def _loans_to(seat: Seat) -> dict[int, Any]:
    """The entry that lent it each character that it has."""
    campaign = seat.campaign

    def loans() -> list[Any]:
        lent = campaign.entries.of(Lent).filter(
            character__lent_to__isnull=False, character__status=Status.ACTIVE
        )
        columns = "number", "at", "character", "character__name", "character__lent_to"
        return sorted(lent.values(*columns), key=lambda loan: loan["number"])

    standing = [] if campaign.has_lapsed else cached(campaign, "loans", [], loans)
    return {loan["character"]: loan for loan in standing if loan["character__lent_to"] == seat.pk}
