"""What each house rule of Pips does, in figures."""

from typing import TYPE_CHECKING

from rules.language import gettext as _
from rules.words import percent

if TYPE_CHECKING:
    from rules.pips import Pips


def effects(rules: "Pips") -> dict[str, str]:
    def by_level_five(scheme: str) -> int:
        each = rules.with_house(scoundrel=scheme)
        awards = [each.award(level, thief=False, slots=3) for level in range(1, 6)]
        return sum(award.waiting + 3 * award.on_chosen for award in awards)

    one, three, six = (percent(rules.with_house(base_pips=base).chance(0)) for base in (1, 3, 6))
    full = rules.with_house(double_twelve=True).chance(rules.top)
    extra, fixed, head_start = map(by_level_five, ("extra", "fixed", "head_start"))
    return {
        "base_pips": _(
            "An untrained skill succeeds {one} with 1, {three} with 3, {six} with 6. "
            "A change moves every skill at once."
        ).format(one=one, three=three, six=six),
        "double_twelve": _("On, twelve pips succeed {chance} of the time, not always.").format(
            chance=percent(full, 1)
        ),
        "scoundrel": _(
            "With three slots, by level 5: {extra}, {fixed} or {head_start} pips in all. "
            "This is fixed once a character has slots."
        ).format(extra=extra, fixed=fixed, head_start=head_start),
    }
