"""Letters: a skill's value is six times its rung, plus the letters written."""

import re
from dataclasses import dataclass
from fractions import Fraction

from rules.dice import Dice, DiceSource, Throw
from rules.ladder import LADDERS, WORD, Rung, capitals, spell
from rules.refusal import Refusal
from rules.system import Attempt, Award, System
from rules.words import counted

TARGET = 5
LETTERS_PER_LEVEL = 3
ROLL_PRICE = 100


@dataclass(frozen=True)
class Letters(System):
    name = "letters"
    mark = ("letter", "letters")
    marks_per_grade = WORD
    untrained = WORD
    attempt_rule = "L1"
    award_rule = "L5"

    @property
    def ladder(self) -> tuple[Rung, ...]:
        return self.house.rungs or LADDERS[self.house.ladder]

    @property
    def top(self) -> int:
        return WORD * (len(self.ladder) - 1)

    def value_of(self, printed_word: str) -> int:
        """The value of the rung that the rules call NOVICE, say, whatever the GM calls it."""
        return WORD * [rung.word for rung in LADDERS[self.house.ladder]].index(printed_word)

    def dice(self, value: int) -> Dice:
        return self.ladder[value // WORD].dice

    def next_word(self, value: int) -> list[str]:
        return spell(self.ladder[value // WORD + 1].word) if value < self.top else []

    def take_back(self, value: int, before: int, after: int) -> int:
        return min(max(value + before - after, 0), self.top)

    def attempt(
        self, value: int, dice: DiceSource, *, skill: str, modifier: int = 0, practice: bool = False
    ) -> Attempt:
        first = dice.throw(self.dice(value), skill)
        success = first.total + modifier >= TARGET
        if practice or not success or value >= self.top:
            return Attempt(first, None, success, 0)
        second = dice.throw(self.dice(value), f"Success! Now the improvement roll for {skill}")
        earned = second.is_maximum + (self.house.max_on_attempt and first.is_maximum)
        return Attempt(first, second, success, earned)

    def improve(self, value: int, dice: DiceSource, *, skill: str) -> tuple[Throw, int]:
        """An improvement roll with no attempt before it (L5, L6), and the value after it."""
        throw = dice.throw(self.dice(value), f"Improvement roll for {skill}")
        return throw, self.gain(value, throw.is_maximum)

    def chance(self, value: int, modifier: int = 0) -> Fraction:
        return self.dice(value).chance_of(TARGET - modifier)

    def expected(self, value: int, modifier: int = 0) -> Fraction:
        chance = self.chance(value, modifier)
        if value >= self.top or not chance:
            return Fraction(0)
        return (chance + self.house.max_on_attempt) * self.dice(value).chance_of_maximum

    def is_lucky(self, throw: Throw) -> bool:
        return throw.is_maximum

    def award(self, level: int, *, thief: bool, slots: int) -> Award:
        return Award(waiting=int(thief and level > 1))

    def placed(self, value: int, amount: int, skill: str) -> int:
        if value + amount > self.top:
            room = counted(self.top - value, "letter")
            raise Refusal(
                f"{skill} has room for {room} before {self.grade(self.top)}, the top rating. "
                "Place the rest on another skill.",
                "L5",
            )
        return value + amount

    def cost(self, amount: int, waiting: int) -> int:
        if amount != LETTERS_PER_LEVEL:
            raise Refusal(f"Place exactly three letters, all at once. You placed {amount}.", "L5")
        return 1

    def waiting_label(self, waiting: int) -> str:
        return f"{counted(waiting, 'level')} to spend"

    def label(self, value: int) -> str:
        written = "".join(self.next_word(value)[: value % WORD])
        return f"{self.grade(value)}+{written}" if written else self.grade(value)

    def parse(self, text: str) -> int:
        rating, *rest = re.sub(r"[-+()\[\],:/]", " ", capitals(text)).split() or [""]
        value, written = self._rung(rating, text), "".join(rest)
        word = self.next_word(value)
        if not written:
            return value
        for count in range(max(len(word), 1)):
            if written in (str(count), "".join(word[:count])):
                return value + count
        if not word:
            raise Refusal(f"{self.grade(value)} is the top rating, so no letters follow it.", "L3")
        raise Refusal(
            f"“{written}” does not spell the start of {''.join(word)}, the rating after "
            f"{self.grade(value)}. Write up to five of its letters, like {self.label(value + 3)}.",
            "L3",
        )

    def _rung(self, rating: str, text: str) -> int:
        found = [
            WORD * step
            for step, rung in enumerate(self.ladder)
            if rating.casefold() in (rung.word.casefold(), str(rung.dice), f"1{rung.dice}")
        ]
        if len(found) > 1:
            raise Refusal(f"More than one rating rolls {rating.lower()}. Write the word.", "L7")
        if not found:
            words = ", ".join(rung.word for rung in self.ladder)
            raise Refusal(f"“{text.strip()[:40]}” is not a rating. Use one of {words}.", "L7")
        return found[0]

    def grade(self, value: int) -> str:
        return self.ladder[value // WORD].word

    def to_roll(self, value: int) -> str:
        return str(self.dice(value))

    def to_go(self, value: int) -> str:
        if value >= self.top:
            return "The top rating"
        return f"{counted(WORD - value % WORD, 'more letter')} to {self.grade(value + WORD)}"

    def between(self, low: int, high: int) -> str:
        return "".join(self.next_word(value)[value % WORD] for value in range(low, high))
