"""Improvement rolls with no attempt before them: a Thief's for a level, or bought (L5, L6)."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from rules.dice import DiceSource, Throw
from rules.language import gettext as _

if TYPE_CHECKING:
    from rules.system import System


@dataclass(frozen=True)
class Improvement:
    rules: "System"
    is_for_sale: bool  # to a Thief (L6)
    counts_attempt: bool  # a maximum on the attempt earns a mark too (L4)

    price = 100  # of one bought roll, in XP

    def may_buy(self, *, thief: bool) -> bool:
        return thief and self.is_for_sale

    def chance(self, value: int) -> Fraction:
        """The chance that one roll earns a mark."""
        return self.rules.dice(value).chance_of_maximum if value < self.rules.top else Fraction(0)

    def improve(self, value: int, dice: DiceSource, *, skill: str) -> tuple[Throw, int]:
        """One roll, and the value after it."""
        purpose = _("Improvement roll for {skill}").format(skill=skill)
        throw = dice.throw(self.rules.dice(value), purpose)
        return throw, self.rules.gain(value, throw.is_maximum)
