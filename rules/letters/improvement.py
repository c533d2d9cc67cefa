"""The rolls that a Thief gets for a level, or buys (L5, L6)."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from rules.dice import DiceSource, Throw
from rules.improvement import Improvement
from rules.language import gettext as _

if TYPE_CHECKING:
    from rules.letters import Letters

ROLL_PRICE = 100


@dataclass(frozen=True)
class LettersImprovement(Improvement):
    rules: "Letters"

    @property
    def price(self) -> int:
        return ROLL_PRICE

    def may_buy(self, *, thief: bool) -> bool:
        return thief and self.rules.house.buy_rolls

    def chance(self, value: int) -> Fraction:
        return self.rules.dice(value).chance_of_maximum if value < self.rules.top else Fraction(0)

    def improve(self, value: int, dice: DiceSource, *, skill: str) -> tuple[Throw, int]:
        purpose = _("Improvement roll for {skill}").format(skill=skill)
        throw = dice.throw(self.rules.dice(value), purpose)
        return throw, self.rules.gain(value, throw.is_maximum)
