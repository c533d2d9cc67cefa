"""What the pace chart compares in Pips."""

from typing import TYPE_CHECKING

from rules.language import gettext as _
from rules.language import ngettext
from rules.pace import Goal, Way

if TYPE_CHECKING:
    from rules.pips import Pips


def goals(rules: "Pips") -> list[Goal]:
    if not rules.house.tallies:
        return []
    full = _("All {most} pips, by tallies alone").format(most=rules.circles)
    return [Goal(_("The next pip"), rules.untrained), Goal(full, rules.untrained, to_the_top=True)]


def usual_bases(rules: "Pips") -> list[int]:
    """One pip, a quarter of the die, and half of it: 1, 3 and 6 on a d12."""
    return sorted({1, (rules.circles + 2) // 4, rules.circles // 2})


def alternatives(rules: "Pips") -> dict[str, Way]:
    def starting_with(base: int) -> Way:
        label = ngettext("Skills start with {count} pip", "Skills start with {count} pips", base)
        return Way(label.format(count=base), rules.with_house(base_pips=base))

    others = [base for base in usual_bases(rules) if base != rules.house.base_pips]
    return {f"base_{base}": starting_with(base) for base in others}
