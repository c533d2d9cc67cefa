"""In Pips a skill's value is what it has earned, in tallies. The base is kept apart (P2)."""

import re
from dataclasses import dataclass
from fractions import Fraction

from rules.creation import Newcomer, Start
from rules.dice import Dice, DiceSource, Throw
from rules.improvement import Improvement
from rules.language import gettext as _
from rules.language import ngettext
from rules.marks import Marks, Rank
from rules.odds import Odds
from rules.pace import Goal, Way
from rules.phrases import Phrases
from rules.pips.creation import PipsStart
from rules.pips.effects import effects
from rules.pips.pace import alternatives, goals
from rules.pips.phrases import PipsPhrases
from rules.refusal import Refusal
from rules.system import Attempt, Award, System
from rules.training import Training

D12 = Dice(1, 12)
CIRCLES = 12
PIP = 5
HEAD_START = 5


@dataclass(frozen=True)
class Pips(System):
    name = "pips"
    untrained = 0
    attempt_rule = "P1"
    award_rule = "P5"
    has_slots = True
    labels_are_numbers = True

    @property
    def chooses_skills(self) -> bool:
        return self.house.scoundrel != "extra"

    def require_training(self) -> Training:
        raise Refusal(_("Pips has no training with mentors."))

    def require_improvement(self, *, bought: bool = False) -> Improvement:
        if bought:
            raise Refusal(_("Rolls cannot be bought in Pips. Tallies come from natural 1s."), "P3")
        raise Refusal(_("Pips are placed, not rolled for."), "P5")

    @property
    def top(self) -> int:
        return PIP * (CIRCLES - self.house.base_pips)

    @property
    def highest(self) -> int:
        """Over the top, since a value may have been earned under a lower base."""
        return PIP * CIRCLES - 1

    def grade_start(self, value: int) -> int:
        return value - value % PIP

    def next_grade(self, value: int) -> int:
        return self.grade_start(value) + PIP

    def position(self, value: int) -> Fraction:
        return Fraction(value, PIP)

    def pips(self, value: int) -> int:
        return min(self.house.base_pips + value // PIP, CIRCLES)

    def tallies(self, value: int) -> int:
        return value % PIP if value < self.top else 0

    def in_tallies(self, marks: Marks) -> int:
        return PIP * marks.pips + marks.tallies

    def take_back(self, value: int, before: int, after: int) -> int:
        # A full skill may hold tallies that it does not show, or more under an earlier base.
        return min(max(value + before - after, 0), max(self.top + PIP - 1, before, value))

    def attempt(
        self, value: int, dice: DiceSource, *, skill: str, modifier: int = 0, practice: bool = False
    ) -> Attempt:
        first, second = dice.throw(D12, skill), None
        success = first.total <= self.pips(value) + modifier
        if success and first.is_maximum and self.house.double_twelve:
            second = dice.throw(D12, _("A 12! Roll again for {skill}").format(skill=skill))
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

    def start(self, newcomer: Newcomer) -> Start:
        return PipsStart(self, newcomer)

    def award(self, level: int, *, thief: bool, slots: int) -> Award:
        free = 3 if level == 1 else 2
        match self.house.scoundrel:
            case "extra":
                return Award(free + slots)
            case "fixed":
                return Award(free, on_chosen=int(level > 1))
            case _:
                return Award(free, on_chosen=HEAD_START * (level == 1))

    def granted(self, value: int, amount: int) -> int:
        """Any pips that pass twelve are lost (P6)."""
        return value + PIP * min(amount, CIRCLES - self.pips(value))

    def to_place(self, waiting: int) -> int:
        return waiting

    def placed(self, value: int, amount: int, skill: str) -> int:
        if amount > (room := CIRCLES - self.pips(value)):
            message = ngettext(
                "{skill} has room for {count} more pip: twelve is the most. "
                "Place the rest on another skill.",
                "{skill} has room for {count} more pips: twelve is the most. "
                "Place the rest on another skill.",
                room,
            )
            raise Refusal(message.format(skill=skill, count=room), "P5")
        return value + PIP * amount

    def cost(self, amount: int, waiting: int) -> int:
        if not 0 < amount <= waiting:
            message = ngettext(
                "You have {count} pip to place, and placed {placed}. Place from 1 to {most}.",
                "You have {count} pips to place, and placed {placed}. Place from 1 to {most}.",
                waiting,
            )
            raise Refusal(message.format(count=f"{waiting:,}", placed=amount, most=waiting), "P5")
        return amount

    def waiting_label(self, waiting: int) -> str:
        message = ngettext("{count} pip to place", "{count} pips to place", waiting)
        return message.format(count=f"{waiting:,}")

    def label(self, value: int) -> str:
        tallies = self.tallies(value)
        return f"{self.pips(value)}+{tallies}" if tallies else str(self.pips(value))

    def parse(self, text: str) -> int:
        match = re.fullmatch(
            r"(\d{1,2})(?:[.,]0+)?(?:\s*(?:/|in)\s*12)?(?:\s*\+\s*(\d{1,2}))?", text.strip().lower()
        )
        if not match:
            message = _(
                "“{text}” is not a number of pips. Write 4, or 4+2 for four pips and two tallies."
            )
            raise Refusal(message.format(text=text.strip()[:40]), "P2")
        pips, tallies, base = int(match[1]), int(match[2] or 0), self.house.base_pips
        if not base <= pips <= CIRCLES:
            message = _("A skill here has from {base} to 12 pips, not {pips}.")
            raise Refusal(message.format(base=base, pips=pips), "P2")
        if tallies >= PIP:
            raise Refusal(_("The fifth tally becomes a pip, so write four tallies at most."), "P3")
        if tallies and pips == CIRCLES:
            raise Refusal(_("A skill at twelve pips has no tallies. Write 12."), "P3")
        return PIP * (pips - base) + tallies

    def rank(self, value: int) -> Rank:
        return self.pips(value)

    def between(self, low: int, high: int) -> Marks:
        pips, tallies = divmod(high - low, PIP)
        return Marks(pips=pips, tallies=tallies)

    def to_roll(self, value: int) -> str:
        return f"≤ {self.pips(value)}"

    def to_go(self, value: int) -> str:
        if value >= self.top:
            return _("All twelve pips")
        count = self.next_grade(value) - value
        message = ngettext("{count} more tally to a pip", "{count} more tallies to a pip", count)
        return message.format(count=count)

    def drawing(self, value: int) -> dict[str, object]:
        pips, tallies = self.pips(value), self.tallies(value)
        return {
            "grade": self.grade(value),
            "to_go": self.to_go(value),
            "pips": pips,
            "tallies": tallies,
            "circles": [n < pips for n in range(CIRCLES)],
            "strokes": [n < tallies for n in range(PIP)] if value < self.top else [],
        }

    @property
    def phrases(self) -> Phrases:
        return PipsPhrases(self)

    def odds(self, value: int, *, buying: bool = False) -> Odds:
        tally = self.expected(value)
        return Odds(self.chance(value), Fraction(1, D12.sides), (1 - tally, tally))

    def goals(self) -> list[Goal]:
        return goals(self)

    def alternatives(self) -> dict[str, Way]:
        return alternatives(self) | super().alternatives()

    def effects(self) -> dict[str, str]:
        return effects(self) | super().effects()
