"""What a device is told of once. moments.js knows which of these it has shown."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple, cast

from django.db.models import F, Max, Q
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from campaign.models import Campaign, Seat
from campaign.redrawing.regions import cached
from rules.words import coins, figure, listed
from sheets.characters.deaths import latest_deaths
from sheets.chronicle import timelines
from sheets.chronicle.timelines import earning_kinds
from sheets.log.events import Undone
from sheets.models import Counter, Effect, Entry, Status
from sheets.models.characters import players_of
from sheets.moments.moment import Fall, Farewell, Moment, Rise
from sheets.parts import Part
from sheets.party.events import Rewarded
from sheets.party.tonight.events import Lent
from sheets.training.events import WeekStudied

REACH = 500  # entries: more than a phone sleeps through in an evening
MOST = 12

_CHARACTER = ("name", "colour", "seat", "lent_to", "hp")


class Wound(NamedTuple):
    key: str
    at: datetime
    name: str
    amount: int
    hp: int  # as it is now


class Reward(NamedTuple):
    key: str
    at: datetime
    text: str


@dataclass
class News:
    moments: list[Moment]
    wounds: list[Wound]
    rewards: list[Reward]


def recent(campaign: Campaign) -> list[Moment]:
    """The latest moments, oldest first. Anybody may see them."""
    return _moments(campaign)[-MOST:]


def news(seat: Seat) -> News:
    """Those, and what a GM took from this seat's characters or gave them."""
    dealt = _own(seat, cached(seat.campaign, "dealt", [Part.HP], lambda: _dealt(seat.campaign)))
    wounds = [
        Wound(
            _key(row["pk"], row["entry__at"]),
            row["entry__at"],
            row["character__name"],
            row["before"] - row["after"],
            row["character__hp"],
        )
        for row in dealt
        if row["counter"] == Counter.HP
    ]
    rewards = _rewards([row for row in dealt if row["counter"] != Counter.HP])
    moments = _moments(seat.campaign)
    own = [each for each in moments if seat.pk in each.character["players"]]
    kept = {each.key for each in own[-MOST:] + moments[-MOST:]}
    return News([each for each in moments if each.key in kept], wounds[-MOST:], rewards[-MOST:])


def _rewards(changes: list[Any]) -> list[Reward]:
    """One for each character in each entry."""
    given = defaultdict(list)
    for row in changes:
        given[row["entry__number"], row["character"]].append(row)
    return [
        Reward(
            _key(first["pk"], first["entry__at"]),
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


def _changes(campaign: Campaign, wanted: Q) -> list[Any]:
    after = campaign.last_entry - REACH
    found = Effect.objects.filter(wanted, entry__campaign=campaign, entry__number__gt=after)
    rows = found.order_by("entry__number", "pk").values(
        *("pk", "counter", "before", "after", "character"),
        *("entry__number", "entry__at", "entry__seat", "entry__kind", "entry__undo"),
        *(f"character__{name}" for name in _CHARACTER),
        spelling=Coalesce("skill__merged_into", "skill"),
        called=Coalesce("skill__merged_into__name", "skill__name"),
    )
    return list(rows)


def _dealt(campaign: Campaign) -> list[Any]:
    """The HP that a GM took, and their rewards."""
    hurt = Q(counter=Counter.HP, after__lt=F("before"), entry__seat__is_gm=True)
    dealt = (hurt & ~Q(entry__kind=Undone.kind)) | Q(entry__kind=Rewarded.kind)
    return _changes(campaign, dealt & Q(entry__undo=None, character__status=Status.ACTIVE))


def _regraded(campaign: Campaign) -> list[Any]:
    """The changes that brought a new grade, or cost one, each with its `step`."""
    earned = Q(after__gt=F("before"), entry__kind__in=earning_kinds())
    lost = Q(entry__kind=WeekStudied.kind, entry__undo=None)
    changes = _changes(campaign, Q(counter=Counter.SKILL) & (earned | lost))
    grade = campaign.rules.grade_reached
    risen = [row for row in changes if grade(row["before"]) < grade(row["after"])]
    return _standing(campaign, risen) + _fallen(campaign, changes)


def _fallen(campaign: Campaign, changes: list[Any]) -> list[Any]:
    """One tap may roll several weeks, and what counts is where it leaves the skill."""
    grade, taps = campaign.rules.grade_reached, defaultdict(list)
    for row in changes:
        if row["entry__kind"] == WeekStudied.kind and not row["entry__undo"]:
            taps[row["character"], row["spelling"], row["entry__at"]].append(row)
    return [
        weeks[0] | {"step": (weeks[-1]["entry__number"], weeks[0]["before"], weeks[-1]["after"])}
        for weeks in taps.values()
        if grade(weeks[0]["before"]) > grade(weeks[-1]["after"])
    ]


def _standing(campaign: Campaign, risen: list[Any]) -> list[Any]:
    """An undo may pass a rise on to a later roll. It keeps its row, and so is not shown again."""
    grade, after = campaign.rules.grade_reached, campaign.last_entry - REACH
    if not risen:
        return []
    characters, skills = ({row[name] for row in risen} for name in ("character", "spelling"))
    found = []
    for key, timeline in timelines.of_skills(campaign, characters, skills, after=after).items():
        own = [row for row in risen if (row["character"], row["spelling"]) == key]
        for rise in timeline.rises(grade):
            rows = [row for row in own if row["before"] < rise.grade <= row["after"]]
            exact = [row for row in rows if row["entry__number"] == rise.step.entry]
            step = rise.step.entry, rise.step.before, rise.step.after
            found += [row | {"step": step} for row in (exact or rows)[-1:]]
    return found


def _own(seat: Seat, changes: list[Any]) -> list[Any]:
    """A borrower is not told of those from before the loan."""
    by_others = [row for row in changes if row["entry__seat"] != seat.pk]
    theirs = [row for row in by_others if seat.pk in _character(seat.campaign, row)["players"]]
    borrowed = {row["character"] for row in theirs if row["character__seat"] != seat.pk}
    if not borrowed:
        return theirs
    loans = Entry.objects.of(Lent).filter(character__in=borrowed).values_list("character")
    lent = dict(loans.annotate(Max("number")))
    return [row for row in theirs if row["entry__number"] > lent.get(row["character"], 0)]


def _died(campaign: Campaign) -> list[Any]:
    """The characters who have died lately and not come back, each with its `death`."""
    after = campaign.last_entry - REACH
    lately = {who: each for who, each in latest_deaths(campaign).items() if each.number > after}
    dead = campaign.characters.filter(pk__in=lately, status=Status.DEAD)
    return [
        {f"character__{name}": row[name] for name in _CHARACTER}
        | {"character": row["pk"], "death": lately[row["pk"]]}
        for row in cast(Any, dead.values("pk", *_CHARACTER))
    ]


def _moments(campaign: Campaign) -> list[Moment]:
    regraded, died = cached(
        campaign, "moments", [Part.RISES], lambda: (_regraded(campaign), _died(campaign))
    )
    found: list[Moment] = []
    for row in regraded:
        number, before, after = row["step"]
        kind, at = Rise if after > before else Fall, row["entry__at"]
        common = campaign, _key(row["pk"], at), number, at, _character(campaign, row)
        found.append(kind(*common, row["spelling"], row["called"], before, after))
    for row in died:
        number, _who, at, cause, last_words = row["death"]
        key = _key(f"death-{number}", at)
        found.append(
            Farewell(campaign, key, number, at, _character(campaign, row), cause, last_words)
        )
    return sorted(found, key=lambda moment: moment.number)


def _key(name: object, at: datetime) -> str:
    """After a restore, keys and numbers are used again, but not at the same time."""
    return f"{name}-{at:%y%m%d%H%M%S%f}"


def _character(campaign: Campaign, row: Any) -> dict[str, Any]:
    own = {name: row[f"character__{name}"] for name in _CHARACTER}
    return {
        "pk": row["character"],
        "name": own["name"],
        "colour": own["colour"],
        "players": players_of(campaign, own["seat"], own["lent_to"]),
    }
