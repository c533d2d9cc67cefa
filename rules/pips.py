"""Pips: a skill's value is what it has earned, in tallies. The base is kept apart (P2)."""

import re
from dataclasses import dataclass
from fractions import Fraction

from rules.dice import Dice, DiceSource, Throw
from rules.refusal import Refusal
from rules.system import Attempt, Award, System
from rules.words import counted, listed

D12 = Dice(1, 12)
CIRCLES = 12
PIP = 5
HEAD_START = 5


@dataclass(frozen=True)
class Pips(System):
    name = "pips"
    mark = ("tally", "tallies")
    marks_per_grade = PIP
    untrained = 0
    attempt_rule = "P1"
    award_rule = "P5"

    @property
    def top(self) -> int:
        return PIP * (CIRCLES - self.house.base_pips)

    def pips(self, value: int) -> int:
        return min(self.house.base_pips + value // PIP, CIRCLES)

    def tallies(self, value: int) -> int:
        return value % PIP if value < self.top else 0

    def take_back(self, value: int, before: int, after: int) -> int:
        # A full skill may hold tallies that it does not show, or more under an earlier base.
        return min(max(value + before - after, 0), max(self.top + PIP - 1, before, value))

    def attempt(
        self, value: int, dice: DiceSource, *, skill: str, modifier: int = 0, practice: bool = False
    ) -> Attempt:
        first, second = dice.throw(D12, skill), None
        success = first.total <= self.pips(value) + modifier
        if success and first.is_maximum and self.house.double_twelve:
            second = dice.throw(D12, f"A 12! Roll again for {skill}")
            success = not second.is_maximum
        earned = int(self.is_lucky(first) and value < self.top and not practice)
        return Attempt(first, second, success, earned)

    def chance(self, value: int, modifier: int = 0) -> Fraction:
        chance = 1 - D12.chance_of(self.pips(value) + modifier + 1)
        return chance - D12.chance_of_maximum**2 * (chance == 1 and self.house.double_twelve)

    def expected(self, value: int, modifier: int = 0) -> Fraction:
        return Fraction(value < self.top, D12.sides)

    def is_lucky(self, throw: Throw) -> bool:
        return throw.total == 1

    def award(self, level: int, *, thief: bool, slots: int) -> Award:
        free = 3 if level == 1 else 2
        match self.house.scoundrel:
            case "extra":
                return Award(free + slots)
            case "fixed":
                return Award(free, on_chosen=int(level > 1))
            case _:
                return Award(free, on_chosen=HEAD_START * (level == 1))

    def granted(self, value: int, pips: int) -> int:
        """The value with a Scoundrel's pips added. Any that pass twelve are lost (P6)."""
        return value + PIP * min(pips, CIRCLES - self.pips(value))

    def placed(self, value: int, amount: int, skill: str) -> int:
        if amount > (room := CIRCLES - self.pips(value)):
            raise Refusal(
                f"{skill} has room for {counted(room, 'more pip')}: twelve is the most. "
                "Place the rest on another skill.",
                "P5",
            )
        return value + PIP * amount

    def cost(self, amount: int, waiting: int) -> int:
        if not 0 < amount <= waiting:
            raise Refusal(
                f"You have {self.waiting_label(waiting)}, and placed {amount}. "
                f"Place from 1 to {waiting}.",
                "P5",
            )
        return amount

    def waiting_label(self, waiting: int) -> str:
        return f"{counted(waiting, 'pip')} to place"

    def label(self, value: int) -> str:
        tallies = self.tallies(value)
        return f"{self.pips(value)}+{tallies}" if tallies else str(self.pips(value))

    def parse(self, text: str) -> int:
        match = re.fullmatch(
            r"(\d{1,2})(?:[.,]0+)?(?:\s*(?:/|in)\s*12)?(?:\s*\+\s*(\d{1,2}))?", text.strip().lower()
        )
        if not match:
            raise Refusal(
                f"“{text.strip()[:40]}” is not a number of pips. "
                "Write 4, or 4+2 for four pips and two tallies.",
                "P2",
            )
        pips, tallies, base = int(match[1]), int(match[2] or 0), self.house.base_pips
        if not base <= pips <= CIRCLES:
            raise Refusal(f"A skill here has from {base} to 12 pips, not {pips}.", "P2")
        if tallies >= PIP:
            raise Refusal("The fifth tally becomes a pip, so write four tallies at most.", "P3")
        if tallies and pips == CIRCLES:
            raise Refusal("A skill at twelve pips has no tallies. Write 12.", "P3")
        return PIP * (pips - base) + tallies

    def grade(self, value: int) -> str:
        return counted(self.pips(value), "pip")

    def to_roll(self, value: int) -> str:
        return f"≤ {self.pips(value)}"

    def to_go(self, value: int) -> str:
        if value >= self.top:
            return "All twelve pips"
        return f"{counted(PIP - value % PIP, 'more tally', 'more tallies')} to a pip"

    def between(self, low: int, high: int) -> str:
        pips, tallies = divmod(high - low, PIP)
        parts = [(pips, ("pip", "pips")), (tallies, self.mark)]
        return listed(counted(number, *words) for number, words in parts if number)
