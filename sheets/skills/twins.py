"""Names that the first release kept apart and that now compare equal, until the GM mends them."""

from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaign.models import Seat
from rules.names import twins
from sheets.models import Character, Skill
from sheets.skills.names import ODD_SHAPE
from sheets.skills.queries import leftovers


class Twins(NamedTuple):
    skills: list[list[Skill]]
    characters: list[list[Character]]
    seats: list[list[Seat]]


def _named(campaign: int) -> list[QuerySet[Any]]:
    return [
        Skill.objects.filter(campaign=campaign, merged_into=None),
        Character.objects.filter(campaign=campaign),
        Seat.objects.filter(campaign=campaign, retired=False),
    ]


def all_twins(campaign: int) -> Twins:
    skills, *others = _named(campaign)
    named = skills.exclude(pk__in=leftovers(campaign)), *others
    return Twins(*(twins(rows.order_by("pk")) for rows in named))


def has_twins(campaign: int) -> bool:
    """In any pair of twins one has an odd quote or dash, so one query usually rules them out."""
    first, *rest = (rows.filter(name__regex=ODD_SHAPE).values("name") for rows in _named(campaign))
    return bool(first.union(*rest)) and any(all_twins(campaign))
