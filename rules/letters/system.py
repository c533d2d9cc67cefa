"""In Letters a skill's value is the number of letters written since the foot of the ladder."""

from bisect import bisect_right
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise

from rules.creation import Newcomer, Start, StartingSkills
from rules.dice import Dice, DiceSource, Throw, as_written
from rules.improvement import Improvement
from rules.ladder import LADDERS, Rung, spell
from rules.language import gettext as _
from rules.language import ngettext
from rules.letters.creation import LettersStart, starting_skills
from rules.letters.effects import of_play, of_training
from rules.letters.notation import parse
from rules.letters.odds import odds
from rules.letters.phrases import LettersPhrases
from rules.marks import Marks, Rank
from rules.odds import Odds
from rules.pace import Goal, Way
from rules.phrases import Phrases
from rules.refusal import Refusal
from rules.system import Attempt, Award, System
from rules.training import Training
from rules.words import figure

LETTERS_PER_LEVEL = 3


@dataclass(frozen=True)
class Letters(System):
    name = "letters"
    attempt_rule = "L1"
    award_rule = "L5"
    has_thieves = True
    awards_marks = True

    @property
    def ladder(self) -> tuple[Rung, ...]:
        return self.house.rungs or LADDERS[self.house.ladder]

    @property
    def rating_words(self) -> dict[str, str]:
        rungs = zip(LADDERS[self.house.ladder], self.ladder, strict=True)
        return {printed.word: own.word for printed, own in rungs}

    @property
    def starting_skills(self) -> StartingSkills:
        return starting_skills(self)

    @property
    def training(self) -> Training:
        return Training(self)

    @property
    def improvement(self) -> Improvement:
        return Improvement(self)

    def require_training(self) -> Training:
        return self.training

    def require_improvement(self, *, bought: bool = False) -> Improvement:
        return self.improvement

    @cached_property
    def grades(self) -> list[int]:
        return list(accumulate((rung.cost for rung in self.ladder[1:]), initial=0))

    @property
    def untrained(self) -> int:
        return self.grades[1]

    @property
    def top(self) -> int:
        return self.grades[-1]

    @property
    def scale(self) -> object:
        return [rung.cost for rung in self.ladder]

    def rung(self, value: int) -> int:
        return bisect_right(self.grades, value) - 1

    def grade_start(self, value: int) -> int:
        return self.grades[self.rung(value)]

    def next_grade(self, value: int) -> int:
        return self.grade_start(value) + (len(self.next_word(value)) or self.ladder[-1].cost)

    def position(self, value: int) -> Fraction:
        start = self.grade_start(value)
        return self.rung(value) + Fraction(value - start, self.next_grade(value) - start)

    def value_of(self, printed_word: str) -> int:
        """The value of the rung that the rules call NOVICE, say, whatever the GM calls it."""
        return self.grades[list(self.rating_words).index(printed_word)]

    def dice(self, value: int) -> Dice:
        return self.ladder[self.rung(value)].dice

    def next_word(self, value: int) -> list[str]:
        return spell(self.ladder[self.rung(value) + 1].word) if value < self.top else []

    def written(self, value: int) -> list[str]:
        return self.next_word(value)[: value - self.grade_start(value)]

    def take_back(self, value: int, before: int, after: int) -> int:
        return min(max(value + before - after, 0), self.top)

    def attempt(
        self, value: int, dice: DiceSource, *, skill: str, modifier: int = 0, practice: bool = False
    ) -> Attempt:
        first = dice.throw(self.dice(value), skill)
        success = first.total + modifier >= self.house.target
        if practice or not success or value >= self.top:
            return Attempt(first, None, success, 0)
        purpose = _("Success! Now the improvement roll for {skill}").format(skill=skill)
        second = dice.throw(self.dice(value), purpose)
        earned = second.is_maximum + (self.house.max_on_attempt and first.is_maximum)
        return Attempt(first, second, success, earned)

    def chance(self, value: int, modifier: int = 0) -> Fraction:
        return self.dice(value).chance_of(self.house.target - modifier)

    def expected(self, value: int, modifier: int = 0) -> Fraction:
        chance = self.chance(value, modifier)
        if value >= self.top or not chance:
            return Fraction(0)
        return (chance + self.house.max_on_attempt) * self.dice(value).chance_of_maximum

    def is_lucky(self, throw: Throw) -> bool:
        return throw.is_maximum

    def lucky_roll(self, value: int) -> tuple[list[int], int]:
        dice = self.dice(value)
        best = [dice.sides] * dice.count
        attempt = [*best[1:], dice.sides - 1]
        return attempt + best, max(self.house.target - sum(attempt), 0)

    def start(self, newcomer: Newcomer) -> Start:
        return LettersStart(self, newcomer)

    def award(self, level: int, *, thief: bool, slots: int) -> Award:
        return Award(waiting=int(thief and level > 1))

    def to_place(self, waiting: int) -> int:
        return LETTERS_PER_LEVEL

    def placed(self, value: int, amount: int, skill: str) -> int:
        if amount > (room := self.top - value):
            message = ngettext(
                "{skill} has room for {count} letter before {top}, the top rating. "
                "Place the rest on another skill.",
                "{skill} has room for {count} letters before {top}, the top rating. "
                "Place the rest on another skill.",
                room,
            )
            raise Refusal(message.format(skill=skill, count=room, top=self.grade(self.top)), "L5")
        return value + amount

    def cost(self, amount: int, waiting: int) -> int:
        if amount != LETTERS_PER_LEVEL:
            message = _("Place exactly three letters, all at once. You placed {placed}.")
            raise Refusal(message.format(placed=amount), "L5")
        return 1

    def waiting_label(self, waiting: int) -> str:
        message = ngettext("{count} level to spend", "{count} levels to spend", waiting)
        return message.format(count=figure(waiting))

    def label(self, value: int) -> str:
        written = "".join(self.written(value))
        return f"{self.grade(value)}+{written}" if written else self.grade(value)

    def parse(self, text: str) -> int:
        return parse(self, text)

    def rank(self, value: int) -> Rank:
        return self.ladder[self.rung(value)].word

    def between(self, low: int, high: int) -> Marks:
        letters = (self.next_word(at)[at - self.grade_start(at)] for at in range(low, high))
        return Marks(letters="".join(letters))

    def to_roll(self, value: int) -> str:
        return as_written(self.dice(value))

    def to_go(self, value: int) -> str:
        if value >= self.top:
            return _("The top rating")
        goal = self.next_grade(value)
        return ngettext(
            "{count} more letter to {rating}", "{count} more letters to {rating}", goal - value
        ).format(count=goal - value, rating=self.grade(goal))

    def drawing(self, value: int) -> dict[str, object]:
        written = self.written(value)
        return {
            "grade": self.grade(value),
            "to_go": self.to_go(value),
            "boxes": [(letter, n < len(written)) for n, letter in enumerate(self.next_word(value))],
            "written": "".join(written),
        }

    @property
    def phrases(self) -> Phrases:
        return LettersPhrases(self)

    def odds(self, value: int, *, buying: bool = False) -> Odds:
        return odds(self, value, buying=buying)

    def goals(self) -> list[Goal]:
        label = _("{rating} to {next}")
        return [
            Goal(label.format(rating=self.grade(value), next=self.grade(following)), value)
            for value, following in pairwise(self.grades_around(self.untrained, self.top))
        ]

    def alternatives(self) -> dict[str, Way]:
        if on := self.house.max_on_attempt:
            label = _("A maximum on the attempt writes no letter")
        else:
            label = _("A maximum on the attempt also writes a letter")
        return {
            "max_on_attempt": Way(label, self.with_house(max_on_attempt=not on)),
            "buy_rolls": Way(_("A Thief buys a roll after every success"), self, buying=True),
        } | super().alternatives()

    def effects(self) -> dict[str, str]:
        return of_play(self) | of_training(self) | super().effects()
