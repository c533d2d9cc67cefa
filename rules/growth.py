"""Rolling over a skill's number to raise it, for a tick or with a teacher (K5, K6)."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rules.dice import Dice, DiceSource, Throw
from rules.language import gettext as _

TICK = "*"  # after a number, on paper
SURE = 96  # this or more raises any skill


class Trial(NamedTuple):
    throws: tuple[Throw, ...]  # the roll, and then the die of the gain if one was rolled
    value: int


@dataclass(frozen=True)
class Growth:
    die: Dice
    gain: int  # the sides of the die that a skill gains. 1 is one point and no roll
    top: int

    def needs(self, value: int) -> int:
        """The lowest face that raises it."""
        return min(value + 1, SURE)

    def chance(self, value: int) -> Fraction:
        return self.die.chance_of(self.needs(value)) if value < self.top else Fraction(0)

    def attempt(self, value: int, dice: DiceSource, purpose: str) -> Trial:
        throw = dice.throw(self.die, purpose)
        if throw.total < self.needs(value):
            return Trial((throw,), value)
        if self.gain == 1:
            return Trial((throw,), min(value + 1, self.top))
        by = dice.throw(
            Dice(1, self.gain), _("{roll}: it grows! By how much?").format(roll=purpose)
        )
        return Trial((throw, by), min(value + by.total, self.top))
