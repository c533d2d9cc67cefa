"""The exact odds of an attempt in Pips, and the rows of its pace chart."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from rules.forecast import Forecast, Goal, Way
from rules.language import gettext as _
from rules.language import ngettext
from rules.odds import Odds

if TYPE_CHECKING:
    from rules.pips import Pips


@dataclass(frozen=True)
class PipsForecast(Forecast):
    rules: "Pips"

    def odds(self, value: int) -> Odds:
        tally = self.rules.expected(value)
        return Odds(self.rules.chance(value), Fraction(1, self.rules.circles), (1 - tally, tally))

    def goals(self) -> list[Goal]:
        if not self.rules.house.tallies:
            return []
        start = self.rules.untrained
        full = _("All {most} pips, by tallies alone").format(most=self.rules.circles)
        pip = Goal(_("The next pip"), start, self.rules.next_grade(start))
        return [pip, Goal(full, start, self.rules.top)]

    def usual_bases(self) -> list[int]:
        """One pip, a quarter of the die, and half of it: 1, 3 and 6 on a d12."""
        return sorted({1, (self.rules.circles + 2) // 4, self.rules.circles // 2})

    def alternatives(self) -> dict[str, Way]:
        def starting_with(base: int) -> Way:
            label = ngettext(
                "Skills start with {count} pip", "Skills start with {count} pips", base
            )
            return Way(label.format(count=base), self.rules.with_house(base_pips=base).forecast)

        others = [base for base in self.usual_bases() if base != self.rules.house.base_pips]
        return {f"base_{base}": starting_with(base) for base in others} | super().alternatives()
