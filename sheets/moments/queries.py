"""What a device is told of once. moments.js knows which of these it has shown."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, Q

from campaign.models import Campaign, Seat
from sheets.log import lines
from sheets.log.events import kinds
from sheets.models import Character, Counter, Effect, Entry
from sheets.models.characters import has_lapsed
from sheets.moments.moment import Moment
from sheets.tonight.queries import at_hand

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
    return _moments(campaign, _effects(campaign, _gains()))[-MOST:]


def news(seat: Seat) -> News:
    """Those, and the HP that a GM took from this seat's characters, in one query."""
    hurt = Q(counter=Counter.HP, after__lt=F("before"), entry__undoes=None)
    hurt &= Q(character__in=Character.objects.filter(at_hand(seat)), entry__seat__is_gm=True)
    loans = Entry.objects.filter(kind="loan", character=OuterRef("character"))
    lent_since = Exists(loans.filter(number__gt=OuterRef("entry__number")))
    hurt &= Q(character__seat=seat) | Q(~lent_since)  # a borrower is not told of older ones
    rows = _effects(seat.campaign, _gains() | hurt)
    wounds = [
        Wound(
            _key(row),
            row["entry__at"],
            row["character__name"],
            row["before"] - row["after"],
            row["character__hp"],
        )
        for row in rows
        if row["counter"] == Counter.HP and row["entry__seat"] != seat.pk
    ]
    moments = _moments(seat.campaign, rows)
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


def _gains() -> Q:
    """Pips that are placed in making a character are no news."""
    made = Entry.objects.filter(kind="creation", character=OuterRef("character"))
    in_making = Q(entry__kind="spend") & Exists(made.filter(at=OuterRef("entry__at")))
    earned = kinds(lambda event: event.is_earned or event.kind == "level")
    return Q(~in_making, counter=Counter.SKILL, after__gt=F("before"), entry__kind__in=earned)


def _effects(campaign: Campaign, wanted: Q) -> list[Any]:
    """A sealed roll has no effect on a skill until its reveal, so none can be among these."""
    found = Effect.objects.filter(
        wanted,
        entry__campaign=campaign,
        entry__number__gt=campaign.last_entry - REACH,
        entry__undo=None,
        entry__reveals__undo=None,
    )
    return list(
        found.order_by("entry__number", "pk").values(
            *("pk", "counter", "before", "after", "character", "skill", "skill__name"),
            *("entry__number", "entry__at", "entry__seat"),
            *(f"character__{name}" for name in _CHARACTER),
        )
    )


def _moments(campaign: Campaign, rows: list[Any]) -> list[Moment]:
    rank = campaign.rules.rank
    grown = (row for row in rows if row["counter"] == Counter.SKILL)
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
        for row in grown
        if rank(row["before"]) != rank(row["after"])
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
