"""What the pace chart compares in Letters."""

from itertools import pairwise
from typing import TYPE_CHECKING

from rules.language import gettext as _
from rules.pace import Goal, Way

if TYPE_CHECKING:
    from rules.letters import Letters


def goals(rules: "Letters") -> list[Goal]:
    label = _("{rating} to {next}")
    return [
        Goal(label.format(rating=rules.grade(value), next=rules.grade(following)), value)
        for value, following in pairwise(rules.grades_around(rules.untrained, rules.top))
    ]


def alternatives(rules: "Letters") -> dict[str, Way]:
    if on := rules.house.max_on_attempt:
        label = _("A maximum on the attempt writes no letter")
    else:
        label = _("A maximum on the attempt also writes a letter")
    return {
        "max_on_attempt": Way(label, rules.with_house(max_on_attempt=not on)),
        "buy_rolls": Way(_("A Thief buys a roll after every success"), rules, buying=True),
    }
