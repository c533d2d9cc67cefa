"""What a device is told of once. moments.js knows which of these it has shown."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import F, Max, Q
from django.db.models.functions import Coalesce

from campaign.models import Campaign, Seat
from campaign.redrawing.regions import cached
from sheets.chronicle import timelines
from sheets.chronicle.timelines import earning_kinds
from sheets.log.events import Undone
from sheets.models import Counter, Effect, Entry
from sheets.models.characters import players_of
from sheets.moments.moment import Moment
from sheets.parts import Part
from sheets.party.tonight.events import Lent

REACH = 500  # entries: more than a phone sleeps through in an evening
MOST = 12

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
    return _moments(campaign)[-MOST:]


def news(seat: Seat) -> News:
    """Those, and the HP that a GM took from this seat's characters."""
    hurt = cached(seat.campaign, "wounds", [Part.HP], lambda: _hurt(seat.campaign))
    wounds = [
        Wound(
            _key(row),
            row["entry__at"],
            row["character__name"],
            row["before"] - row["after"],
            row["character__hp"],
        )
        for row in _wounds(seat, hurt)
    ]
    moments = _moments(seat.campaign)
    own = [each for each in moments if seat.pk in each.character["players"]]
    kept = {each.key for each in own[-MOST:] + moments[-MOST:]}
    return News([each for each in moments if each.key in kept], wounds[-MOST:])


def _changes(campaign: Campaign, wanted: Q) -> list[Any]:
    after = campaign.last_entry - REACH
    found = Effect.objects.filter(wanted, entry__campaign=campaign, entry__number__gt=after)
    rows = found.order_by("entry__number", "pk").values(
        *("pk", "before", "after", "character", "entry__number", "entry__at", "entry__seat"),
        *(f"character__{name}" for name in _CHARACTER),
        spelling=Coalesce("skill__merged_into", "skill"),
        called=Coalesce("skill__merged_into__name", "skill__name"),
    )
    return list(rows)


def _hurt(campaign: Campaign) -> list[Any]:
    """The HP that a GM took."""
    hurt = Q(counter=Counter.HP, after__lt=F("before"), entry__seat__is_gm=True, entry__undo=None)
    return _changes(campaign, hurt & ~Q(entry__kind=Undone.kind))


def _risen(campaign: Campaign) -> list[Any]:
    """An undo may pass a rise on to a later roll. It keeps its row, and so is not shown again."""
    grown = Q(counter=Counter.SKILL, after__gt=F("before"), entry__kind__in=earning_kinds())
    grade, after = campaign.rules.grade_reached, campaign.last_entry - REACH
    risen = [row for row in _changes(campaign, grown) if grade(row["before"]) < grade(row["after"])]
    if not risen:
        return []
    characters, skills = ({row[name] for row in risen} for name in ("character", "spelling"))
    found = []
    for key, timeline in timelines.of_skills(campaign, characters, skills, after=after).items():
        own = [row for row in risen if (row["character"], row["spelling"]) == key]
        for rise in timeline.rises(grade):
            rows = [row for row in own if row["before"] < rise.grade <= row["after"]]
            exact = [row for row in rows if row["entry__number"] == rise.step.entry]
            found += [row | {"step": rise.step} for row in (exact or rows)[-1:]]
    return sorted(found, key=lambda row: (row["step"].entry, row["pk"]))


def _wounds(seat: Seat, changes: list[Any]) -> list[Any]:
    """A borrower is not told of those from before the loan."""
    hurt = [row for row in changes if row["entry__seat"] != seat.pk]
    theirs = [row for row in hurt if seat.pk in _character(seat.campaign, row)["players"]]
    borrowed = {row["character"] for row in theirs if row["character__seat"] != seat.pk}
    if not borrowed:
        return theirs
    loans = Entry.objects.of(Lent).filter(character__in=borrowed).values_list("character")
    lent = dict(loans.annotate(Max("number")))
    return [row for row in theirs if row["entry__number"] > lent.get(row["character"], 0)]


def _moments(campaign: Campaign) -> list[Moment]:
    rows = cached(campaign, "rises", [Part.RISES], lambda: _risen(campaign))
    return [
        Moment(
            campaign=campaign,
            key=_key(row),
            number=row["step"].entry,
            at=row["entry__at"],
            character=_character(campaign, row),
            skill_id=row["spelling"],
            skill=row["called"],
            before=row["step"].before,
            after=row["step"].after,
        )
        for row in rows
    ]


def _key(row: Any) -> str:
    """After a restore, keys and numbers are used again, but not at the same time."""
    return f"{row['pk']}-{row['entry__at']:%y%m%d%H%M%S%f}"


def _character(campaign: Campaign, row: Any) -> dict[str, Any]:
    own = {name: row[f"character__{name}"] for name in _CHARACTER}
    return {
        "pk": row["character"],
        "name": own["name"],
        "colour": own["colour"],
        "players": players_of(campaign, own["seat"], own["lent_to"]),
    }
