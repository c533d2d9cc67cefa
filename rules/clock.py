"""Time in the game (W1 to W4)."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from rules.healing import hp_after
from rules.language import ngettext
from rules.words import figure

WEEK = 7


class Unit(StrEnum):
    TURNS = auto()
    DAYS = auto()

    def counted(self, count: int) -> str:
        if self == Unit.TURNS:
            said = ngettext("{count} turn", "{count} turns", count)
        else:
            said = ngettext("{count} day", "{count} days", count)
        return said.format(count=figure(count))


class Time(NamedTuple):
    day: int = 1
    turn: int = 0

    def later(self, amount: int, unit: Unit) -> "Time":
        return Time(self.day + amount) if unit == Unit.DAYS else Time(self.day, self.turn + amount)


@dataclass(frozen=True)
class Span:
    """What a timer measures (W2). Whether it has ended is read from the clock."""

    start: Time
    length: int
    unit: Unit
    repeats: bool = False

    def left(self, now: Time) -> int:
        """In its own unit, and 0 once it has ended. One that repeats begins again with each day."""
        if self.unit == Unit.DAYS:
            passed = now.day - self.start.day
        elif now.day == self.start.day:
            passed = now.turn - self.start.turn
        else:
            passed = now.turn if self.repeats else self.length
        return self.length - passed % self.length if self.repeats else max(self.length - passed, 0)

    def ends_between(self, before: Time, after: Time) -> bool:
        """Whether that move of the clock reaches an end, or several."""
        left = self.left(before)
        return self.start <= before and left > 0 and before.later(left, self.unit) <= after


def weeks_due(began: int | None, today: int, *, rolled: int, weeks: int) -> int:
    """A course from before there was a clock began on no day, and has them all due (W3)."""
    passed = weeks if began is None else (today - began) // WEEK
    return max(min(passed, weeks) - rolled, 0)


def paydays(before: Time, after: Time) -> int:
    """How many of the days 8, 15, 22 and so on a move reaches (W4)."""
    return (after.day - 1) // WEEK - (before.day - 1) // WEEK


def rested(hp: int, full: int, healing: int) -> int:
    """Rest does nothing for somebody at 0 HP or less (W4)."""
    return hp_after(hp, full, healing) if hp > 0 else hp
