"""A field that is spent and won back. It is stored as 7/12."""

import re
from dataclasses import dataclass
from typing import NamedTuple, Self

from django.utils.translation import gettext as _

from campaign import limits
from campaign.amounts import LESS, MORE, TOTAL
from rules.refusal import Refusal
from rules.words import figure


class Pool(NamedTuple):
    now: int
    full: int

    def __str__(self) -> str:
        return f"{self.now}/{self.full}"

    @classmethod
    def stored(cls, text: str) -> Self | None:
        """From when the field was of another kind it may be 7 of 12, or 12 for a full pool."""
        found = re.fullmatch(r"([0-9]{1,6})(?:(?:/| of )([0-9]{1,6}))?", text)
        pool = cls(int(found[1]), int(found[2] or found[1])) if found else None
        return pool if pool and pool.now <= pool.full else None

    @classmethod
    def checked(cls, name: str, now: int, full: int) -> Self:
        if not 0 <= now <= full <= limits.FIELD_NUMBER:
            advice = _(
                "{field} cannot be {now} of {full}. Write what is left and then what it holds "
                "when full, like 7/12, from 0 to {most}."
            )
            most = figure(limits.FIELD_NUMBER)
            raise Refusal(advice.format(field=name, now=figure(now), full=figure(full), most=most))
        return cls(now, full)

    def moved(self, now: int, full: int = 0) -> "Pool":
        """It stops at empty and at full."""
        most = min(max(self.full + full, 0), limits.FIELD_NUMBER)
        return Pool(min(max(self.now + now, 0), most), most)


@dataclass
class PoolAmount:
    """As the box for typing an amount shows it."""

    label: str
    pool: Pool

    name = "now"

    @property
    def values(self) -> dict[str, int]:
        return self.pool._asdict()

    @property
    def seen(self) -> str:
        return str(self.pool)

    shown = seen

    @property
    def ways(self) -> list[tuple[str, str]]:
        return [(LESS, _("Lose")), (MORE, _("Gain")), (TOTAL, _("New total"))]
