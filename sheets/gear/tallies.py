"""A line's count, as the control that HP has shows it."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaign.amounts import LESS, MORE, TOTAL
from rules.words import figure
from sheets.gear.packs import PackRow


@dataclass
class Tally:
    row: PackRow

    name = "count"

    @property
    def label(self) -> str:
        return self.row.line.label or self.row.line.words

    @property
    def now(self) -> int:
        return self.row.line.count or 0

    @property
    def values(self) -> dict[str, int]:
        return {self.name: self.now}

    @property
    def seen(self) -> str:
        return str(self.now)

    @property
    def shown(self) -> str:
        ceiling = self.row.line.ceiling
        return figure(self.now) + ("" if ceiling is None else f"/{figure(ceiling)}")

    @property
    def ways(self) -> list[tuple[str, str]]:
        hurt = self.row.line.is_hit_points
        less, more = (_("Damage"), _("Heal")) if hurt else (_("Lose"), _("Gain"))
        return [(LESS, less), (MORE, more), (TOTAL, _("New total"))]
