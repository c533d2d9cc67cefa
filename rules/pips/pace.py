"""What the pace chart compares in Pips."""

from typing import TYPE_CHECKING

from rules.house import SWITCHES
from rules.language import gettext as _
from rules.language import ngettext
from rules.pace import Goal, Way

if TYPE_CHECKING:
    from rules.pips import Pips


def goals(rules: "Pips") -> list[Goal]:
    return [
        Goal(_("The next pip"), rules.untrained),
        Goal(_("Twelve pips, by tallies alone"), rules.untrained, to_the_top=True),
    ]


def alternatives(rules: "Pips") -> dict[str, Way]:
    def starting_with(base: int) -> Way:
        label = ngettext("Skills start with {count} pip", "Skills start with {count} pips", base)
        return Way(label.format(count=base), rules.with_house(base_pips=base))

    bases = map(int, SWITCHES["base_pips"].choices)
    return {f"base_{base}": starting_with(base) for base in bases if base != rules.house.base_pips}
