"""What the sheet and the party page read."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import FilteredRelation, Q

from campaign.models import Campaign, Seat
from sheets.models import Character, Course, Kind, SheetSkill, Stage, Status

RESULTS = (Kind.ROLL, Kind.SEALED, Kind.REVEAL, Kind.BOUGHT, Kind.SPEND)


class Row(NamedTuple):
    """A skill as a sheet shows it. `pk` is the campaign's skill."""

    pk: int
    name: str
    value: int
    chosen: bool = False
    barred: bool = False


def sheet_rows(character: Character) -> list[Row]:
    """The campaign's list and the character's own skills, in alphabetical order (B1)."""
    campaign = character.campaign
    held = FilteredRelation("sheet_skills", condition=Q(sheet_skills__character=character.pk))
    found = (
        campaign.skills.annotate(held=held)
        .filter(Q(listed=True) | Q(held__isnull=False))
        .values_list("folded", "pk", "name", "held__value", "held__chosen", "held__barred")
    )
    untrained = campaign.rules.untrained
    return [
        Row(pk, name, untrained if value is None else value, bool(chosen), bool(barred))
        for _, pk, name, value, chosen, barred in sorted(found)
    ]


def listed_names(campaign: Campaign) -> list[str]:
    return sorted(campaign.skills.filter(listed=True).values_list("name", flat=True), key=str.lower)


@dataclass
class Party:
    """Everyone, and a grid of those in play. A skill that is not on a sheet is None there."""

    playing: list[Character]
    others: list[Character]
    grid: list[tuple[str, list[int | None]]]

    @property
    def called(self) -> list[Character]:
        return [character for character in self.playing if character.called_id]

    @property
    def with_awards(self) -> list[Character]:
        return [character for character in self.playing if character.waiting]


def party(campaign: Campaign) -> Party:
    everyone = campaign.characters.select_related("seat").defer("gear", "notes").order_by("pk")
    playing = [character for character in everyone if character.in_play]
    rows = SheetSkill.objects.filter(character__campaign=campaign, character__status=Status.ACTIVE)
    values = {(c, s): value for c, s, value in rows.values_list("character", "skill", "value")}
    used = {skill for _, skill in values}
    untrained = campaign.rules.untrained
    grid = [
        (name, [values.get((c.pk, pk), untrained if listed else None) for c in playing])
        for _, pk, name, listed in sorted(
            campaign.skills.values_list("folded", "pk", "name", "listed")
        )
        if listed or pk in used
    ]
    return Party(playing, [c for c in everyone if not c.in_play], grid)


@dataclass
class Alerts:
    """What every page tells a seat: its characters, rolls asked of them, and courses to answer."""

    characters: list[Any]
    courses: int


def alerts(seat: Seat) -> Alerts:
    own = Character.objects.filter(seat=seat, status=Status.ACTIVE).order_by("pk")
    waiting = Q(stage=Stage.ASKED) if seat.is_gm else Q(stage=Stage.OFFERED, student__seat=seat)
    courses = Course.objects.filter(waiting, campaign=seat.campaign_id)
    return Alerts(
        list(own.values_list("pk", "name", "called__facts", named=True)),
        courses.count() if seat.campaign.system == "letters" else 0,
    )


def taught(character: Character) -> list[tuple[str, str, int]]:
    """Who has taught a character what, and for how many weeks."""
    weeks: Counter[tuple[str, str]] = Counter()
    courses = character.courses.filter(weeks_done__gt=0).order_by("pk")
    for mentor, tutor, skill, done in courses.values_list(
        "mentor__name", "tutor__name", "skill__name", "weeks_done"
    ):
        weeks[mentor or tutor, skill] += done
    return [(teacher, skill, done) for (teacher, skill), done in weeks.items()]
