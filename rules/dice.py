"""Dice, and the sources that say how they fell (B2)."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from random import Random
from secrets import SystemRandom
from typing import Protocol, Self
from zlib import crc32

from rules.language import gettext as _
from rules.language import in_each_language, ngettext
from rules.refusal import Refusal
from rules.words import figure

MOST_DICE = 6
MOST_SIDES = 100
AFTER_NO_LETTER = r"(?<![^\W\d])"


def die_letter() -> str:
    return _("d{number}").format(number="")


def as_written(dice: object) -> str:
    """Dice for the reader: 2W6+1 in German. What is stored always says 2d6+1."""
    return re.sub(rf"{AFTER_NO_LETTER}d(?=\d)", die_letter(), str(dice))


def as_stored(text: str) -> str:
    """Turn 2W6 into 2d6, for any language's letter. No character changes its position."""
    letters = re.escape("".join(in_each_language(die_letter)))
    return re.sub(rf"(?i){AFTER_NO_LETTER}[w{letters}](?=[\d%])", "d", text)


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int

    @classmethod
    def parse(cls, text: str) -> Self:
        if match := re.fullmatch(r"(\d?)d(\d{1,3})", as_stored("".join(text.lower().split()))):
            dice = cls(int(match[1] or 1), int(match[2]))
            if 1 <= dice.count <= MOST_DICE and 2 <= dice.sides <= MOST_SIDES:
                return dice
        message = _("Write dice like d8 or 2d6: up to {dice} dice, of 2 to {sides} sides.")
        raise Refusal(message.format(dice=MOST_DICE, sides=MOST_SIDES), "L7")

    def __str__(self) -> str:
        return f"{self.count if self.count > 1 else ''}d{self.sides}"

    @property
    def chance_of_maximum(self) -> Fraction:
        return Fraction(1, self.sides**self.count)

    def chance_of(self, at_least: int) -> Fraction:
        """By inclusion and exclusion, so that a roll does not wait for icepool to import."""
        ways_below = sum(
            (-1) ** over * comb(self.count, over) * comb(room, self.count)
            for over in range(self.count + 1)
            if (room := at_least - 1 - over * self.sides) >= 0
        )
        return 1 - Fraction(ways_below, self.sides**self.count)


@dataclass(frozen=True)
class Throw:
    dice: Dice
    faces: tuple[int, ...]

    @property
    def total(self) -> int:
        return sum(self.faces)

    @property
    def is_maximum(self) -> bool:
        return self.total == self.dice.count * self.dice.sides


class DiceSource(Protocol):
    real: bool

    def throw(self, dice: Dice, purpose: str) -> Throw: ...

    def finish(self) -> None:
        """Called when the action is over, to refuse faces that were left unused."""


class RandomDice:
    """The server's dice, unless given a seeded generator."""

    real = False

    def __init__(self, random: Random | None = None) -> None:
        self.random = random or SystemRandom()

    def throw(self, dice: Dice, purpose: str) -> Throw:
        return Throw(dice, tuple(self.random.randint(1, dice.sides) for _ in range(dice.count)))

    def finish(self) -> None:
        pass


@dataclass
class Question:
    """Which dice to ask for, the faces that stand so far, and what was typed beyond those."""

    dice: Dice
    purpose: str
    accepted: list[str]
    typed: list[str]
    asked: list[str]  # a mark for each question so far, this one included
    changed: bool = False  # what was typed was meant for another roll, and has been dropped


class DiceNeeded(Refusal):
    """The typed faces ran out, or do not fit the dice."""

    def __init__(self, message: str, question: Question) -> None:
        super().__init__(message, "B2")
        self.question = question


class TypedDice:
    """The faces of real dice, as a person typed them.

    `asked` is from the last Question. It keeps faces from going to a roll they were not meant for.
    """

    real = True

    def __init__(self, faces: Iterable[str], asked: Iterable[str] = ()) -> None:
        self.faces = list(faces)
        self.meant_for = iter(asked)
        self.used = 0
        self.question: Question | None = None

    def throw(self, dice: Dice, purpose: str) -> Throw:
        mark = f"{crc32(f'{dice} {purpose}'.encode()):x}"
        asked = [*self.question.asked, mark] if self.question else [mark]
        accepted, typed = self.faces[: self.used], self.faces[self.used :]
        if next(self.meant_for, mark) != mark:
            raise DiceNeeded(
                _(
                    "Something changed on another screen, so nothing is saved yet. "
                    "The roll named above is the one due now: type what it shows."
                ),
                Question(dice, purpose, accepted, [], asked, changed=True),
            )
        self.question = Question(dice, purpose, accepted, typed, asked)
        faces = self.question.typed[: dice.count]
        if dice.sides == 100:  # which is what percentile dice mean by all zeros
            faces = ["100" if face in ("00", "000") else face for face in faces]
        for face in faces:
            if not (re.fullmatch(r"\d{1,4}", face) and 1 <= int(face) <= dice.sides):
                raise DiceNeeded(
                    _(
                        "A d{sides} has no face “{face}”. "
                        "Type what each die shows, from 1 to {sides}."
                    ).format(sides=dice.sides, face=face[:12]),
                    self.question,
                )
        if len(faces) < dice.count:
            raise DiceNeeded(
                ngettext(
                    "{dice} is {count} die. Type each face, with spaces between.",
                    "{dice} is {count} dice. Type each face, with spaces between.",
                    dice.count,
                ).format(dice=as_written(dice), count=dice.count),
                self.question,
            )
        self.used += dice.count
        return Throw(dice, tuple(map(int, faces)))

    def finish(self) -> None:
        no_longer_due = next(self.meant_for, None)  # such as a week that its player has rolled
        if self.question and self.used < len(self.faces) and not no_longer_due:
            spare = len(self.faces) - self.used
            message = ngettext(
                "That is {count} face too many. Type only what was rolled.",
                "That is {count} faces too many. Type only what was rolled.",
                spare,
            )
            raise DiceNeeded(message.format(count=figure(spare)), self.question)
