"""Names that the first release kept apart and that now compare equal, until the GM mends them."""

from django.db.models import Model, QuerySet

from campaign.models import Seat
from rules.names import twins
from sheets.models import Character, Skill
from sheets.skills.names import ODD_SHAPE


def _named(campaign: int) -> list[QuerySet[Skill] | QuerySet[Character] | QuerySet[Seat]]:
    return [
        Skill.objects.filter(campaign=campaign, merged_into=None),
        Character.objects.filter(campaign=campaign),
        Seat.objects.filter(campaign=campaign, retired=False),
    ]


def all_twins(campaign: int) -> list[list[list[Model]]]:
    """Those among the skills, the characters and the seats."""
    return [twins(rows.order_by("pk")) for rows in _named(campaign)]


def has_twins(campaign: int) -> bool:
    """One of any two has an odd quote or dash in it, so most campaigns need only one query."""
    named = [rows.values_list("name", flat=True) for rows in _named(campaign)]
    first, *rest = (names.filter(name__regex=ODD_SHAPE) for names in named)
    return bool(first.union(*rest)) and any(map(twins, named))
