"""The latest changes to the sheets, which moments and notices are picked from."""

from datetime import datetime
from typing import Any

from django.db.models import Q
from django.db.models.functions import Coalesce

from campaign.models import Campaign
from sheets.models import Effect
from sheets.models.characters import players_of

REACH = 500  # entries: more than a phone sleeps through in an evening
MOST = 12  # of one kind on a page
CHARACTER = ("name", "colour", "seat", "lent_to", "hp")


def changes_lately(campaign: Campaign, wanted: Q) -> list[Any]:
    after = campaign.last_entry - REACH
    found = Effect.objects.filter(wanted, entry__campaign=campaign, entry__number__gt=after)
    rows = found.order_by("entry__number", "pk").values(
        *("pk", "counter", "before", "after", "character"),
        *("entry__number", "entry__at", "entry__seat", "entry__kind", "entry__undo"),
        *(f"character__{name}" for name in CHARACTER),
        spelling=Coalesce("skill__merged_into", "skill"),
        called=Coalesce("skill__merged_into__name", "skill__name"),
    )
    return list(rows)


def key_of(name: object, at: datetime) -> str:
    """After a restore, keys and numbers are used again, but not at the same time."""
    return f"{name}-{at:%y%m%d%H%M%S%f}"


def character_in(campaign: Campaign, row: Any) -> dict[str, Any]:
    own = {name: row[f"character__{name}"] for name in CHARACTER}
    return {
        "pk": row["character"],
        "name": own["name"],
        "colour": own["colour"],
        "players": players_of(campaign, own["seat"], own["lent_to"]),
    }
