"""What a device is told of once. moments.js knows which of these it has shown."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import F, Max, Q

from campaign.models import Campaign, Seat
from campaign.revisions import read_once
from sheets.log import lines
from sheets.log.events import Undone, kinds
from sheets.models import Counter, Effect, Entry
from sheets.models.characters import has_lapsed
from sheets.moments.moment import Moment

REACH = 500  # entries: more than a phone sleeps through in an evening
MOST = 12

_ALSO_TOLD = ("counter", "level", "status")
_CHARACTER = ("name", "colour", "seat", "lent_to", "hp")


class Wound(NamedTuple):
    key: str
    at: datetime
    name: str
    amount: int
    hp: int  # as it is now


@dataclass
class News:
    moments: list[Moment]
    wounds: list[Wound]


def recent(campaign: Campaign) -> list[Moment]:
    """The latest new ratings and pips, oldest first. Anybody may see them."""
    return _moments(campaign, read_once("news", campaign, _changes))[-MOST:]


def news(seat: Seat) -> News:
    """Those, and the HP that a GM took from this seat's characters."""
    changes = read_once("news", seat.campaign, _changes)
    wounds = [
        Wound(
            _key(row),
            row["entry__at"],
            row["character__name"],
            row["before"] - row["after"],
            row["character__hp"],
        )
        for row in _wounds(seat, changes)
    ]
    moments = _moments(seat.campaign, changes)
    own = [each for each in moments if seat.pk in each.character["players"]]
    kept = {each.key for each in own[-MOST:] + moments[-MOST:]}
    return News([each for each in moments if each.key in kept], wounds[-MOST:])


def about_others(seat: Seat, character_id: int) -> lines.Line | None:
    """The latest roll, week, level or wound that is not this character's, as a player sees it."""
    # By exclusion, so that the database walks back from the end of the log and sorts nothing.
    untold = kinds(lambda e: not (e.is_result or e.is_earned or e.kind in _ALSO_TOLD))
    entries = seat.campaign.entries.exclude(kind__in=untold).exclude(character=character_id)
    rows = lines.columns(entries.order_by("-number"), gm=False)[:1]
    return next((lines.Line.from_row(seat, row) for row in rows), None)


def _changes(campaign: Campaign) -> list[Any]:
    """New grades, and HP that a GM took. A sealed roll has no effect until its reveal."""
    earned = kinds(lambda event: event.is_earned or event.kind == "level")
    grown = Q(counter=Counter.SKILL, after__gt=F("before"), entry__kind__in=earned)
    hurt = Q(counter=Counter.HP, after__lt=F("before"), entry__seat__is_gm=True)
    hurt &= ~Q(entry__kind=Undone.kind)
    found = Effect.objects.filter(
        grown | hurt,
        entry__campaign=campaign,
        entry__number__gt=campaign.last_entry - REACH,
        entry__undo=None,
        entry__reveals__undo=None,
    ).exclude(entry__facts__has_key="in_making")
    rows = found.order_by("entry__number", "pk").values(
        *("pk", "counter", "before", "after", "character", "skill", "skill__name"),
        *("entry__number", "entry__at", "entry__seat"),
        *(f"character__{name}" for name in _CHARACTER),
    )
    rank = campaign.rules.rank
    return [r for r in rows if r["counter"] == Counter.HP or rank(r["before"]) != rank(r["after"])]


def _wounds(seat: Seat, changes: list[Any]) -> list[Any]:
    """A borrower is not told of those from before the loan."""
    hurt = [
        row for row in changes if row["counter"] == Counter.HP and row["entry__seat"] != seat.pk
    ]
    theirs = [row for row in hurt if seat.pk in _character(seat.campaign, row)["players"]]
    borrowed = {row["character"] for row in theirs if row["character__seat"] != seat.pk}
    if not borrowed:
        return theirs
    loans = Entry.objects.filter(kind="loan", character__in=borrowed).values_list("character")
    lent = dict(loans.annotate(Max("number")))
    return [row for row in theirs if row["entry__number"] > lent.get(row["character"], 0)]


def _moments(campaign: Campaign, rows: list[Any]) -> list[Moment]:
    return [
        Moment(
            campaign=campaign,
            key=_key(row),
            number=row["entry__number"],
            at=row["entry__at"],
            character=_character(campaign, row),
            skill_id=row["skill"],
            skill=row["skill__name"],
            before=row["before"],
            after=row["after"],
        )
        for row in rows
        if row["counter"] == Counter.SKILL
    ]


def _key(row: Any) -> str:
    """After a restore, keys and numbers are used again, but not at the same time."""
    return f"{row['pk']}-{row['entry__at']:%y%m%d%H%M%S%f}"


def _character(campaign: Campaign, row: Any) -> dict[str, Any]:
    own = {name: row[f"character__{name}"] for name in _CHARACTER}
    players = (own["seat"], None if has_lapsed(campaign) else own["lent_to"])
    return {
        "pk": row["character"],
        "name": own["name"],
        "colour": own["colour"],
        "players": players,
    }
