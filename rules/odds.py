"""Exact odds, for the rulebook. icepool is slow to import, so only a reader of it waits."""

from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

from rules.dice import Dice
from rules.language import gettext as _
from rules.words import figure

MOST_ATTEMPTS = 10**7


@cache
def totals(dice: Dice) -> Any:
    """The icepool die of these dice's total."""
    import icepool

    return dice.count @ icepool.d(dice.sides)


@dataclass(frozen=True)
class Odds:
    """Of one attempt with no modifier. `earns[n]` is the chance of exactly n letters or tallies."""

    success: Fraction
    lucky: Fraction
    earns: tuple[Fraction, ...]

    @property
    def improvement(self) -> Fraction:
        return 1 - self.earns[0]

    def mean_attempts(self, marks: int) -> Fraction | None:
        rate = sum(count * chance for count, chance in enumerate(self.earns))
        return marks / rate if isinstance(rate, Fraction) and rate else None

    def attempts_within(self, marks: int, share: float) -> int | None:
        """The fewest attempts in which that share of characters earn `marks`."""
        each = [float(chance) for chance in self.earns]
        found = bisect_left(
            range(MOST_ATTEMPTS), share, key=lambda n: 1 - sum(_power(each, n, marks))
        )
        return found if found < MOST_ATTEMPTS else None


def _power(chances: list[float], times: int, terms: int) -> list[float]:
    """The chances of the totals below `terms`, after so many attempts."""
    if times == 0:
        return [1.0]
    half = _power(chances, times // 2, terms)
    whole = _convolve(half, half, terms)
    return _convolve(whole, chances, terms) if times % 2 else whole


def _convolve(a: list[float], b: list[float], terms: int) -> list[float]:
    product = [0.0] * min(len(a) + len(b) - 1, terms)
    for i, x in enumerate(a):
        for j, y in enumerate(b[: max(terms - i, 0)]):
            product[i + j] += x * y
    return product


def about(attempts: Fraction | None) -> str:
    # Translators: in place of a number of attempts, when no number is enough.
    return figure(float(attempts)) if attempts else _("endless")
