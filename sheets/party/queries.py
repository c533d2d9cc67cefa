"""What the party page reads."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Q

from campaign.models import Campaign, Seat
from rules.names import by_name
from sheets.log import lines
from sheets.log.lines import Line
from sheets.models import Character, Entry, SheetSkill, Skill, Stage, Status
from sheets.rolling.events import Called
from sheets.rolling.queries import MOST_SEALED, still_sealed
from sheets.training.access import visible_courses
from sheets.training.queries import Card, cards_for

RECENT = 12
SMALL_PARTY = 8  # up to here, every skill has a row in the grid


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
    own: list[tuple[Column, list[tuple[str, int]]]]  # each one's skills that have no row there
    called: list[Character]  # who have yet to answer "everyone rolls"

    @property
    def with_awards(self) -> list[Character]:
        return [character for character in self.playing if character.waiting]


def read_party(campaign: Campaign) -> Party:
    """In a large party, a skill that few have is listed by character: its row would be empty."""
    everyone = campaign.characters.defer("gear", "notes", "private_notes", "scores", "awarded")
    everyone = everyone.order_by("pk").prefetch_related("called")
    playing = [character for character in everyone if character.in_play]
    columns, untrained = [Column(each.pk, each.name) for each in playing], campaign.rules.untrained
    grid, own = [], defaultdict(list)
    for (name, listed), values in by_name(_skills_in_play(campaign).items(), lambda row: row[0][0]):
        if listed or len(playing) <= SMALL_PARTY or 2 * len(values) >= len(playing):
            unused = untrained if listed else None
            grid.append((name, [(each, values.get(each.pk, unused)) for each in columns]))
        else:
            for character, value in values.items():
                own[character].append((name, value))
    return Party(
        playing=playing,
        others=[each for each in everyone if not each.in_play],
        grid=grid,
        own=[(each, own[each.pk]) for each in columns if each.pk in own],
        called=[each for each in playing if each.open_call()],
    )


def _skills_in_play(campaign: Campaign) -> dict[tuple[str, bool], dict[int, int]]:
    """Values by character, for each skill's name and whether it is listed."""
    listed = campaign.skills.filter(listed=True).values_list("name", "listed")
    skills: dict[tuple[str, bool], dict[int, int]] = {skill: {} for skill in listed}
    rows = SheetSkill.objects.filter(character__in=campaign.characters.filter(status=Status.ACTIVE))
    for name, is_listed, character, value in rows.values_list(
        "skill__name", "skill__listed", "character", "value"
    ):
        skills.setdefault((name, is_listed), {})[character] = value
    return skills


class Lately(NamedTuple):
    recent: list[Line]
    call: list[Line]  # "everyone rolls", and then its answers
    sealed: list[Line]  # the newest
    older_sealed: int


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
    secrets = still_sealed(seat.campaign_id)
    if count := secrets.count() if gm else 0:
        sealed = lines.columns(secrets.order_by("-number"), gm=True)[:MOST_SEALED]
    just_now, gathered, shown = lines.from_several(seat, recent, call, sealed)
    return Lately(just_now, gathered, shown, count - len(shown))


def skill_asked(call: Line) -> str:
    """As it is called now, whatever the entry says."""
    found = Skill.objects.filter(pk=call.skill_id or 0).select_related("merged_into")
    return next((skill.current.name for skill in found), call.event.skill)


def requests(gm: Seat) -> list[Card]:
    """The courses that wait for approval."""
    asked = visible_courses(gm).filter(stage=Stage.ASKED).order_by("pk")
    return cards_for(gm, asked) if gm.campaign.rules.training else []
