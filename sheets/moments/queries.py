"""The latest moments. moments.js knows which of them its device has shown."""

from collections import defaultdict
from typing import Any, cast

from django.db.models import F, Q

from campaign.models import Campaign, Seat
from campaign.redrawing.regions import cached
from sheets.characters.deaths import latest_deaths
from sheets.chronicle import timelines
from sheets.chronicle.timelines import earning_kinds
from sheets.growth.events import Grew
from sheets.log import events
from sheets.models import Counter, Status
from sheets.models.training import face_of
from sheets.moments.changes import CHARACTER, MOST, REACH, changes_lately, character_in, key_of
from sheets.moments.moment import Fall, Farewell, Growing, Moment, Rise, Week
from sheets.parts import Part
from sheets.training.events import WeekStudied


def recent(campaign: Campaign) -> list[Moment]:
    """The latest moments, oldest first. Anybody may see them."""
    return _moments(campaign)[-MOST:]


def moments_for(seat: Seat) -> list[Moment]:
    """Those, and as many of this seat's own characters."""
    moments = _moments(seat.campaign)
    own = [each for each in moments if seat.pk in each.character["players"]]
    kept = {each.key for each in own[-MOST:] + moments[-MOST:]}
    return [each for each in moments if each.key in kept]


def _regraded(campaign: Campaign) -> list[Any]:
    """The changes that brought a new grade, or cost one, each with its `step`."""
    if campaign.rules.growth:  # the picture of a growth or of a week tells it
        return []
    earned = Q(after__gt=F("before"), entry__kind__in=earning_kinds())
    lost = Q(entry__kind=WeekStudied.kind, entry__undo=None)
    changes = changes_lately(campaign, Q(counter=Counter.SKILL) & (earned | lost))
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


def _scenes(campaign: Campaign) -> list[Any]:
    """The weeks and growths that stand, each with its `event`."""
    if not (campaign.rules.training or campaign.rules.growth):
        return []
    entries = campaign.entries.of(WeekStudied, Grew).filter(
        number__gt=campaign.last_entry - REACH, undo=None
    )
    rows = entries.values(
        *("number", "kind", "at", "seat", "facts", "character"),
        *("course__weeks", "course__tutor__colour"),
        *(f"character__{name}" for name in CHARACTER),
    )
    return [row | {"event": events.read(row["kind"], row)} for row in cast(Any, rows)]


def _died(campaign: Campaign) -> list[Any]:
    """The characters who have died lately and not come back, each with its `death`."""
    after = campaign.last_entry - REACH
    lately = {who: each for who, each in latest_deaths(campaign).items() if each.number > after}
    dead = campaign.characters.filter(pk__in=lately, status=Status.DEAD)
    return [
        {f"character__{name}": row[name] for name in CHARACTER}
        | {"character": row["pk"], "death": lately[row["pk"]]}
        for row in cast(Any, dead.values("pk", *CHARACTER))
    ]


def _moments(campaign: Campaign) -> list[Moment]:
    def read() -> tuple[list[Any], ...]:
        return _scenes(campaign), _regraded(campaign), _died(campaign)

    scenes, regraded, died = cached(campaign, "moments", [Part.RISES], read)
    found: list[Moment] = []
    for row in scenes:  # first, as a week comes before the rating that it brought
        number, at, character = row["number"], row["at"], character_in(campaign, row)
        character["players"] = character["players"] or {row["seat"]}
        common = campaign, key_of(f"{row['kind']}-{number}", at), number, at, character
        if isinstance(event := row["event"], Grew):
            character["players"] |= {row["seat"]}  # a GM who rolls for somebody sees it fall
            found.append(Growing(*common, event))
        elif isinstance(event, WeekStudied):
            tutor = {"name": event.teacher, "colour": row["course__tutor__colour"]}
            teacher = tutor if tutor["colour"] else face_of(event.teacher)
            found.append(Week(*common, event, row["course__weeks"], teacher))
    for row in regraded:
        number, before, after = row["step"]
        kind, at = Rise if after > before else Fall, row["entry__at"]
        common = campaign, key_of(row["pk"], at), number, at, character_in(campaign, row)
        found.append(kind(*common, row["spelling"], row["called"], before, after))
    for row in died:
        number, _who, at, cause, last_words = row["death"]
        key = key_of(f"death-{number}", at)
        found.append(
            Farewell(campaign, key, number, at, character_in(campaign, row), cause, last_words)
        )
    return sorted(found, key=lambda moment: moment.number)
