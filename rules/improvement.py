"""Improvement rolls with no attempt before them, for a system that has them (L5, L6)."""

from fractions import Fraction
from typing import Protocol

from rules.dice import DiceSource, Throw


class Improvement(Protocol):
    @property
    def price(self) -> int:
        """Of one bought roll, in XP."""

    def may_buy(self, *, thief: bool) -> bool: ...

    def chance(self, value: int) -> Fraction:
        """That one roll earns a mark."""

    def improve(self, value: int, dice: DiceSource, *, skill: str) -> tuple[Throw, int]:
        """One roll, and the value after it."""
