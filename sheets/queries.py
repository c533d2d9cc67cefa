"""What the sheet and the party page read."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import FilteredRelation, Q, QuerySet

from campaign.compiled import compiled
from campaign.models import Campaign, Seat
from sheets.models import Character, Course, Skill, Stage, Status


class Row(NamedTuple):
    """A skill as a sheet shows it. `pk` is the campaign's skill."""

    pk: int
    name: str
    value: int
    chosen: bool = False
    barred: bool = False


@compiled
def _rows(campaign: int, character: int) -> QuerySet[Skill, Any]:
    held = FilteredRelation("sheet_skills", condition=Q(sheet_skills__character=character))
    return (
        Skill.objects.annotate(held=held)
        .filter(Q(listed=True) | Q(held__isnull=False), campaign=campaign)
        .values_list("folded", "pk", "name", "held__value", "held__chosen", "held__barred")
    )


def sheet_rows(character: Character) -> list[Row]:
    """The campaign's list and the character's own skills, in alphabetical order (B1)."""
    untrained = character.campaign.rules.untrained
    return [
        Row(pk, name, untrained if value is None else value, bool(chosen), bool(barred))
        for _, pk, name, value, chosen, barred in sorted(_rows(character.campaign_id, character.pk))
    ]


def listed_names(campaign: Campaign) -> list[str]:
    return sorted(campaign.skills.filter(listed=True).values_list("name", flat=True), key=str.lower)


@dataclass
class Party:
    """Everyone, and a grid of those in play. A skill that is not on a sheet is None there."""

    playing: list[Character]
    others: list[Character]
    grid: list[tuple[str, list[int | None]]]
    called: list[Character]  # who have yet to answer "everyone rolls"

    @property
    def with_awards(self) -> list[Character]:
        return [character for character in self.playing if character.waiting]


@compiled
def _everyone(campaign: int) -> QuerySet[Character]:
    everyone = Character.objects.filter(campaign=campaign).select_related("seat")
    return everyone.defer("gear", "notes", "scores", "awarded").order_by("pk")


@compiled
def _grid(campaign: int) -> QuerySet[Skill, Any]:
    return Skill.objects.filter(campaign=campaign).values_list(
        "folded", "name", "listed", "sheet_skills__character", "sheet_skills__value"
    )


def party(campaign: Campaign) -> Party:
    everyone = _everyone(campaign.pk)
    playing = [character for character in everyone if character.in_play]
    skills: dict[tuple[str, str, bool], dict[int, int]] = defaultdict(dict)
    for folded, name, listed, character, value in _grid(campaign.pk):
        skills[folded, name, listed][character] = value
    untrained = campaign.rules.untrained
    grid = [
        (name, [values.get(each.pk, untrained if listed else None) for each in playing])
        for (_, name, listed), values in sorted(skills.items())
        if listed or any(each.pk in values for each in playing)
    ]
    called = [each for each in playing if each.called_id and campaign.is_playing()]
    return Party(playing, [each for each in everyone if not each.in_play], grid, called)


@dataclass
class Alerts:
    """What every page tells a seat: its characters, rolls asked of them, and courses to answer."""

    characters: list[Any]
    courses: int


@compiled
def _own(seat: int) -> QuerySet[Character, Any]:
    own = Character.objects.filter(seat=seat, status=Status.ACTIVE).order_by("pk")
    return own.values("pk", "name", "called__skill__name")


@compiled
def _to_answer(whose: int, *, gm: bool) -> QuerySet[Course, Any]:
    """`whose` is the GM's campaign, or a player's seat."""
    if gm:
        return Course.objects.filter(stage=Stage.ASKED, campaign=whose).values_list("pk")
    return Course.objects.filter(stage=Stage.OFFERED, student__seat=whose).values_list("pk")


def alerts(seat: Seat) -> Alerts:
    whose = seat.campaign_id if seat.is_gm else seat.pk
    return Alerts(_own(seat.pk), len(_to_answer(whose, gm=seat.is_gm)))


@compiled
def _studied(character: int) -> QuerySet[Course, Any]:
    courses = Course.objects.filter(student=character, weeks_done__gt=0).order_by("pk")
    return courses.values_list("mentor__name", "tutor__name", "skill__name", "weeks_done")


def taught(character: Character) -> list[tuple[str, str, int]]:
    """Who has taught a character what, and for how many weeks."""
    weeks: Counter[tuple[str, str]] = Counter()
    for mentor, tutor, skill, done in _studied(character.pk):
        weeks[mentor or tutor, skill] += done
    return [(teacher, skill, done) for (teacher, skill), done in weeks.items()]
