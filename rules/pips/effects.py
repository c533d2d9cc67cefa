"""What each house rule of Pips does, in figures."""

from typing import TYPE_CHECKING

from rules.language import gettext as _
from rules.odds import about
from rules.words import listed, percent

if TYPE_CHECKING:
    from rules.pips import Pips


def by_level_five(rules: "Pips", slots: int) -> int:
    awards = [rules.levels.award(level, thief=False, slots=slots) for level in range(1, 6)]
    return sum(award.waiting + slots * award.on_chosen for award in awards)


def effects(rules: "Pips") -> dict[str, str]:
    def starting_with(base: int) -> str:
        chance = percent(rules.with_house(base_pips=base).chance(rules.untrained))
        return _("{chance} with {base}").format(chance=chance, base=base)

    rolls = about(rules.with_house(tallies=True).forecast.mean_to_next(rules.untrained))
    full = rules.with_house(double_twelve=True).chance(rules.top)
    schemes = {
        str(scheme): by_level_five(rules.with_house(scoundrel=scheme), slots=3)
        for scheme in rules.house.switches()["scoundrel"].choices
    }
    return {
        "pip_die": _(
            "Each pip adds {step} to a skill’s chance, which is also how often a 1 comes up. "
            "This is fixed once there is a character."
        ).format(step=percent(1 / rules.circles)),
        "base_pips": _(
            "An untrained skill succeeds {chances}. A change moves every skill at once."
        ).format(chances=listed(map(starting_with, rules.forecast.usual_bases()))),
        "tallies": _(
            "On, a skill gains a pip in about {rolls} rolls. Off, only levels bring pips."
        ).format(rolls=rolls),
        "tallies_per_pip": _(
            "Each one adds about {rolls} rolls to a pip. This is fixed once there is a character."
        ).format(rolls=rules.circles),
        "first_level_pips": _(
            "Put on one skill, they make it succeed {chance} of the time."
        ).format(
            chance=percent(rules.chance(rules.levels.granted(0, rules.house.first_level_pips)))
        ),
        "level_pips": _("Pips placed by level 5, with no slots: {pips}.").format(
            pips=by_level_five(rules, slots=0)
        ),
        "double_twelve": _("On, {most} pips succeed {chance} of the time, not always.").format(
            most=rules.circles, chance=percent(full, 1)
        ),
        "scoundrel": _(
            "With three slots, by level 5: {extra}, {fixed}, {head_start} or {specialist} pips in "
            "all. This is fixed once a character has slots."
        ).format(**schemes),
    }
