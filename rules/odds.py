"""Exact odds, for the rulebook. icepool is slow to import, so only a reader of it waits."""

from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import ceil
from typing import Any, NamedTuple

from rules.dice import Dice
from rules.ladder import WORD
from rules.letters import TARGET, Letters
from rules.pips import D12, Pips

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


@cache
def odds(rules: Letters | Pips, value: int, *, buying: bool = False) -> Odds:
    """`buying` is for a Thief who pays for another improvement roll after every success (L6)."""
    if isinstance(rules, Pips):
        one = totals(D12).probability(1)
        tally = one * (value < rules.top)
        return Odds(rules.chance(value), one, (1 - tally, tally))
    die = totals(rules.dice(value))
    most = die.max_outcome()
    improvements = (1 + buying) @ die.map(lambda total: int(total == most))

    def letters(total: int) -> Any:
        if total < TARGET or value >= rules.top:
            return 0
        return improvements + int(rules.house.max_on_attempt and total == most)

    earned = die.map(letters)
    earns = tuple(earned.probability(n) for n in range(earned.max_outcome() + 1))
    return Odds(die.probability(">=", TARGET), die.probability(most), earns)


def mean_to_next(rules: Letters, value: int, *, buying: bool = False) -> Fraction | None:
    return odds(rules, value, buying=buying).mean_attempts(WORD)


class Pace(NamedTuple):
    """Game sessions needed by the luckiest tenth, by half, and by all but the unluckiest tenth."""

    quick: int
    median: int
    slow: int


@cache
def _attempts(each: Odds, marks: int) -> list[int | None]:
    return [each.attempts_within(marks, share) for share in (0.1, 0.5, 0.9)]


def pace(each: Odds, marks: int, rolls_per_session: float) -> Pace | None:
    attempts = [n for n in _attempts(each, marks) if n is not None]
    sessions = [ceil(round(n / rolls_per_session, 9)) for n in attempts]
    return Pace(*sessions) if len(sessions) == len(Pace._fields) else None
