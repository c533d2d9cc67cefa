"""What each house rule of Ticks does, in figures."""

from typing import TYPE_CHECKING

from rules.language import gettext as _
from rules.terms import Degree, Terms
from rules.words import figure, percent

if TYPE_CHECKING:
    from rules.ticks import Ticks


def effects(rules: "Ticks") -> dict[str, str]:
    value = rules.sample
    usual, rare = (
        percent(rules.with_house(tick_on=on).expected(value)) for on in ("success", "extremes")
    )
    hard, extreme = (
        percent(rules.on(Terms(needs=each)).chance(value)) for each in (Degree.HARD, Degree.EXTREME)
    )
    return {
        "tick_die": _("This is fixed once there is a character or a mentor."),
        "tick_on": _(
            "At {number}, {usual} of rolls succeed, and {rare} are criticals or fumbles."
        ).format(number=value, usual=usual, rare=rare),
        "growth_die": _(
            "A tick raises a skill of {number} {chance} of the time, by {mean} on average."
        ).format(
            number=value,
            chance=percent(rules.growth.chance(value)),
            mean=figure((rules.growth.gain + 1) / 2, 1),
        ),
        "tick_top": _("From 10 to 200, and never below a number on a sheet."),
        "untrained": _("It succeeds {chance} of the time. Sheets that have it keep theirs.").format(
            chance=percent(rules.chance(rules.untrained))
        ),
        "degrees": _(
            "On, a call may ask for one. At {number}, {hard} of rolls are hard or better, and "
            "{extreme} extreme."
        ).format(number=value, hard=hard, extreme=extreme),
    }
