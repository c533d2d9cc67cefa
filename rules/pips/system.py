"""In Pips a skill's value is what it has earned, in tallies. The base is kept apart (P2)."""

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
from rules.pips.notation import parse
from rules.pips.phrases import PipsPhrases
from rules.refusal import Refusal
from rules.system import Attempt, Award, System
from rules.training import Training
from rules.words import figure

SPECIALIST = (4, 2)  # a slot's pips at level 1, and at each later one


@dataclass(frozen=True)
class Pips(System):
    name = "pips"
    attempt_rule = "P1"
    award_rule = "P5"
    has_slots = True
    labels_are_numbers = True

    @property
    def die(self) -> Dice:
        return Dice(1, self.circles)

    @property
    def circles(self) -> int:
        return self.house.pip_die

    @property
    def per_pip(self) -> int:
        return self.house.tallies_per_pip

    @property
    def head_start(self) -> int:
        return self.circles // 2 - 1

    @property
    def grows_by_use(self) -> bool:
        return self.house.tallies

    @property
    def has_specialists(self) -> bool:
        return self.house.scoundrel == "specialist"

    @property
    def chooses_skills(self) -> bool:
        return self.house.scoundrel in ("fixed", "head_start")

    def require_training(self) -> Training:
        raise Refusal(_("Pips has no training with mentors."))

    def require_improvement(self, *, bought: bool = False) -> Improvement:
        if bought:
            raise Refusal(_("Rolls cannot be bought in Pips. Tallies come from natural 1s."), "P3")
        raise Refusal(_("Pips are placed, not rolled for."), "P5")

    @property
    def untrained(self) -> int:
        return 0

    @property
    def scale(self) -> object:
        return self.circles, self.per_pip

    @property
    def top(self) -> int:
        return self.per_pip * (self.circles - self.house.base_pips)

    @property
    def highest(self) -> int:
        """Over the top, since a value may have been earned under a lower base."""
        return self.per_pip * self.circles - 1

    def grade_start(self, value: int) -> int:
        return value - value % self.per_pip

    def next_grade(self, value: int) -> int:
        return self.grade_start(value) + self.per_pip

    def position(self, value: int) -> Fraction:
        return Fraction(value, self.per_pip)

    def pips(self, value: int) -> int:
        return min(self.house.base_pips + value // self.per_pip, self.circles)

    def tallies(self, value: int) -> int:
        return value % self.per_pip if value < self.top else 0

    def in_tallies(self, marks: Marks) -> int:
        return self.per_pip * marks.pips + marks.tallies

    def take_back(self, value: int, before: int, after: int) -> int:
        # A full skill may hold tallies that it does not show, or more under an earlier base.
        return min(max(value + before - after, 0), max(self.top + self.per_pip - 1, before, value))

    def attempt(
        self, value: int, dice: DiceSource, *, skill: str, modifier: int = 0, practice: bool = False
    ) -> Attempt:
        first, second = dice.throw(self.die, skill), None
        success = first.total <= self.pips(value) + modifier
        if success and first.is_maximum and self.house.double_twelve:
            again = _("A {die}! Roll again for {skill}").format(die=self.circles, skill=skill)
            second = dice.throw(self.die, again)
            success = not second.is_maximum
        earned = int(self.is_lucky(first) and value < self.top and not practice)
        return Attempt(first, second, success, earned)

    def chance(self, value: int, modifier: int = 0) -> Fraction:
        chance = 1 - self.die.chance_of(self.pips(value) + modifier + 1)
        return chance - self.die.chance_of_maximum**2 * (chance == 1 and self.house.double_twelve)

    def expected(self, value: int, modifier: int = 0) -> Fraction:
        return Fraction(self.house.tallies and value < self.top, self.circles)

    def is_lucky(self, throw: Throw) -> bool:
        return self.house.tallies and throw.total == 1

    def lucky_roll(self, value: int) -> tuple[list[int], int]:
        return [1 if self.house.tallies else self.pips(value)], 0

    def start(self, newcomer: Newcomer) -> Start:
        return PipsStart(self, newcomer)

    def award(self, level: int, *, thief: bool, slots: int) -> Award:
        free = self.house.first_level_pips if level == 1 else self.house.level_pips
        match self.house.scoundrel:
            case "extra":
                return Award(free + slots)
            case "specialist":
                return Award(free + slots * SPECIALIST[level > 1])
            case "fixed":
                return Award(free, on_chosen=int(level > 1))
            case _:
                return Award(free, on_chosen=self.head_start * (level == 1))

    def granted(self, value: int, amount: int) -> int:
        """Any pips that pass the last circle are lost (P6)."""
        return value + self.per_pip * min(amount, self.circles - self.pips(value))

    def given_back(self, start: int, value: int) -> int:
        return max(self.pips(value) - self.pips(start), 0)

    def to_place(self, waiting: int) -> int:
        return waiting

    def placed(self, value: int, amount: int, skill: str) -> int:
        if amount > (room := self.circles - self.pips(value)):
            message = ngettext(
                "{skill} has room for {count} more pip: {most} is the most. "
                "Place the rest on another skill.",
                "{skill} has room for {count} more pips: {most} is the most. "
                "Place the rest on another skill.",
                room,
            )
            raise Refusal(message.format(skill=skill, count=room, most=self.circles), "P5")
        return value + self.per_pip * amount

    def cost(self, amount: int, waiting: int) -> int:
        if not waiting:
            advice = (
                _("There are no pips to place at this level. Place none.")
                if self.chooses_skills
                else _("Only a character with slots has pips to place. Add a slot, or place none.")
            )
            raise Refusal(advice, "P5")
        if not 0 < amount <= waiting:
            message = ngettext(
                "You have {count} pip to place, and placed {placed}. Place from 1 to {most}.",
                "You have {count} pips to place, and placed {placed}. Place from 1 to {most}.",
                waiting,
            )
            raise Refusal(message.format(count=figure(waiting), placed=amount, most=waiting), "P5")
        return amount

    def waiting_label(self, waiting: int) -> str:
        message = ngettext("{count} pip to place", "{count} pips to place", waiting)
        return message.format(count=figure(waiting))

    def label(self, value: int) -> str:
        tallies = self.tallies(value)
        return f"{self.pips(value)}+{tallies}" if tallies else str(self.pips(value))

    def parse(self, text: str) -> int:
        return parse(self, text)

    def rank(self, value: int) -> Rank:
        return self.pips(value)

    def between(self, low: int, high: int) -> Marks:
        pips, tallies = divmod(high - low, self.per_pip)
        return Marks(pips=pips, tallies=tallies)

    def dice(self, value: int) -> Dice:
        return self.die

    def to_roll(self, value: int) -> str:
        return f"≤ {self.pips(value)}"

    def to_go(self, value: int) -> str:
        if value >= self.top:
            return _("All {most} pips").format(most=self.circles)
        if not self.house.tallies:
            return _("Pips come with levels")
        count = self.next_grade(value) - value
        message = ngettext("{count} more tally to a pip", "{count} more tallies to a pip", count)
        return message.format(count=count)

    def drawing(self, value: int) -> dict[str, object]:
        pips, tallies = self.pips(value), self.tallies(value)
        group = next(size for size in (5, 4, 3) if self.circles % size == 0)
        counting = tallies or (self.house.tallies and self.per_pip > 1 and value < self.top)
        return {
            "grade": self.grade(value),
            "to_go": self.to_go(value),
            "pips": pips,
            "tallies": tallies,
            "circles": [
                [n < pips for n in range(at, at + group)] for at in range(0, self.circles, group)
            ],
            "strokes": [n < tallies for n in range(self.per_pip)] if counting else [],
        }

    @property
    def phrases(self) -> Phrases:
        return PipsPhrases(self)

    def odds(self, value: int, *, buying: bool = False) -> Odds:
        tally = self.expected(value)
        return Odds(self.chance(value), Fraction(1, self.die.sides), (1 - tally, tally))

    def goals(self) -> list[Goal]:
        if not self.house.tallies:
            return []
        start = self.untrained
        full = _("All {most} pips, by tallies alone").format(most=self.circles)
        return [Goal(_("The next pip"), start), Goal(full, start, to_the_top=True)]

    def usual_bases(self) -> list[int]:
        """One pip, a quarter of the die, and half of it: 1, 3 and 6 on a d12."""
        return sorted({1, (self.circles + 2) // 4, self.circles // 2})

    def alternatives(self) -> dict[str, Way]:
        def starting_with(base: int) -> Way:
            label = ngettext(
                "Skills start with {count} pip", "Skills start with {count} pips", base
            )
            return Way(label.format(count=base), self.with_house(base_pips=base))

        others = [base for base in self.usual_bases() if base != self.house.base_pips]
        return {f"base_{base}": starting_with(base) for base in others} | super().alternatives()

    def effects(self) -> dict[str, str]:
        return effects(self) | super().effects()
