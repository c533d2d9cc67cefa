"""In Letters a skill's value is the number of letters written since the foot of the ladder."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from itertools import accumulate
from typing import Any, Self

from rules.creation import Creation
from rules.dice import Dice, DiceSource, Throw, as_written
from rules.ladder import LADDERS, Rung, own_rungs, spell
from rules.language import gettext as _
from rules.language import gettext_noop, ngettext
from rules.letters.creation import LettersStart, starting_skills
from rules.letters.effects import of_play, of_training
from rules.letters.forecast import LettersForecast
from rules.letters.house import LettersHouse
from rules.letters.levels import LettersLevels
from rules.letters.notation import parse
from rules.letters.phrases import LettersPhrases
from rules.letters.training import LettersTraining
from rules.levels import Levels
from rules.marks import Marks, Rank
from rules.notation import Target
from rules.phrases import Phrases
from rules.refusal import Refusal
from rules.system import Attempt, InUse, Starter, System


@dataclass(frozen=True)
class Letters(System):
    house: LettersHouse = LettersHouse()  # noqa: RUF009 (it is frozen)

    name = "letters"
    title = gettext_noop("Letters")
    attempt_rule = "L1"
    has_levels = True

    @classmethod
    def starters(cls) -> dict[str, Starter]:
        summary = _("Spell the next rating, one lucky roll at a time.")
        rules = cls(LettersHouse(rungs=own_rungs("standard")))
        return {cls.name: Starter(_(cls.title), summary, rules)}

    def changed(self, settings: Mapping[str, Any], in_use: InUse) -> Self:
        if settings.get("ladder", self.house.ladder) != self.house.ladder:
            raise Refusal(_("The ladder was fixed when the campaign was made."), "B8")
        return super().changed(settings, in_use)

    def effects(self) -> dict[str, str]:
        return of_play(self) | of_training(self) | super().effects()

    @property
    def creation(self) -> Creation:
        return Creation(partial(LettersStart, rules=self), starting_skills(self))

    @cached_property
    def levels(self) -> Levels:
        return LettersLevels(self)

    @property
    def training(self) -> LettersTraining:
        return LettersTraining(self)

    @property
    def forecast(self) -> LettersForecast:
        return LettersForecast(self)

    @property
    def ladder(self) -> tuple[Rung, ...]:
        return self.house.rungs or LADDERS[self.house.ladder]

    @property
    def rating_words(self) -> dict[str, str]:
        rungs = zip(LADDERS[self.house.ladder], self.ladder, strict=True)
        return {printed.word: own.word for printed, own in rungs}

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

    def target(self, value: int, modifier: int = 0) -> Target:
        return Target(number=self.house.target - modifier, under=False)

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

    def label(self, value: int) -> str:
        written = "".join(self.written(value))
        return f"{self.grade(value)}+{written}" if written else self.grade(value)

    def parse(self, text: str) -> int:
        return parse(self, text)

    def rank(self, value: int) -> Rank:
        return self.ladder[self.rung(value)].word

    def grade_marks(self, value: int) -> list[str]:
        return spell(self.grade(value))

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
