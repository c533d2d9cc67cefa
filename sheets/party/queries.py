"""What the party page reads."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Q

from campaign.models import Campaign, Seat
from rules.names import by_name
from sheets.log import lines
from sheets.log.lines import Line
from sheets.models import Character, Entry, Skill, Stage
from sheets.rolling.events import Called
from sheets.rolling.queries import still_sealed
from sheets.training.eligibility import Eligibility
from sheets.training.queries import Card, with_names

RECENT = 12
MOST_SEALED = 30


class Column(NamedTuple):
    """As much of a character as a cell of the grid shows."""

    pk: int
    name: str


@dataclass
class Party:
    """Everyone, and a grid of those in play. A skill that is not on a sheet is None there."""

    playing: list[Character]
    others: list[Character]
    grid: list[tuple[str, list[tuple[Column, int | None]]]]
    called: list[Character]  # who have yet to answer "everyone rolls"

    @property
    def with_awards(self) -> list[Character]:
        return [character for character in self.playing if character.waiting]


def read_party(campaign: Campaign) -> Party:
    everyone = campaign.characters.defer("gear", "notes", "scores", "awarded").order_by("pk")
    playing = [character for character in everyone if character.in_play]
    skills: dict[tuple[str, bool], dict[int, int]] = defaultdict(dict)
    for name, listed, who, value in Skill.objects.filter(campaign=campaign).values_list(
        "name", "listed", "sheet_skills__character", "sheet_skills__value"
    ):
        skills[name, listed][who] = value
    columns, untrained = [Column(each.pk, each.name) for each in playing], campaign.rules.untrained
    grid = [
        (name, [(each, values.get(each.pk, untrained if listed else None)) for each in columns])
        for (name, listed), values in by_name(skills.items(), lambda row: row[0][0])
        if listed or any(each.pk in values for each in columns)
    ]
    called = [each for each in playing if each.called_id and campaign.is_playing()]
    return Party(playing, [each for each in everyone if not each.in_play], grid, called)


class Lately(NamedTuple):
    recent: list[Line]
    call: list[Line]  # "everyone rolls", and then its answers
    sealed: list[Line]


def lately(seat: Seat, party: Party) -> Lately:
    """A call stays up while somebody has yet to answer it, or while any part of it is recent."""
    gm, entries = seat.is_gm, Entry.objects.filter(campaign=seat.campaign_id)
    recent = lines.columns(entries.order_by("-number"), gm=gm)[:RECENT]
    calls = [character.called_id for character in party.called] or [
        row["pk"] if row["kind"] == Called.kind else row["call_id"] for row in recent
    ]
    call: lines.Rows | tuple[()] = ()
    if latest := max(filter(None, calls), default=0):
        parts = Entry.objects.filter(Q(pk=latest) | Q(call=latest), reveal=None)
        call = lines.columns(parts.order_by("number"), gm=gm)
    sealed: lines.Rows | tuple[()] = ()
    if gm and (secrets := still_sealed(seat.campaign_id)).exists():
        sealed = lines.columns(secrets.order_by("-number"), gm=True)[:MOST_SEALED]
    return Lately(*lines.from_several(seat, recent, call, sealed))


def requests(gm: Seat) -> list[Card]:
    """The courses that wait for approval."""
    asked = gm.campaign.courses.filter(stage=Stage.ASKED)
    if not asked.exists():
        return []
    eligibility = Eligibility.of(gm.campaign)
    return [Card(course, eligibility, gm) for course in with_names(asked).order_by("pk")]
