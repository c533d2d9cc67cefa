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


class TensDie(Dice):
    """A d10 whose real faces run from 00 to 90."""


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

    `asked` is from the last Question. With it, each face stays with the roll that it was typed
    for, even if other rolls have come or gone since. `as_printed` takes a tens die's 10 for
    its 1, as a person reads it, and not for a d10's 10.
    """

    real = True

    def __init__(
        self, faces: Iterable[str], asked: Iterable[str] = (), *, as_printed: bool = False
    ) -> None:
        self.as_printed = as_printed
        self.loose = list(faces)  # typed ahead, for whatever is asked next
        self.waiting: list[tuple[str, list[str]]] = []  # by the mark of its question
        self.used: list[tuple[str, list[str]]] = []
        self.question: Question | None = None
        for mark in asked:
            self.waiting.append((mark, self.loose[: _count_in(mark)]))
            del self.loose[: _count_in(mark)]
        self.latest = self.waiting[-1] if self.waiting else None  # what has just been typed

    def throw(self, dice: Dice, purpose: str) -> Throw:
        mark = f"{dice.count:02}{crc32(f'{dice} {purpose}'.encode()):x}"
        answer = next((each for each in self.waiting if each[0] == mark), None)
        self.waiting = [each for each in self.waiting if each is not answer]
        is_next = self._has_passed_the_latest()
        faces = answer[1] if answer else self.loose[: dice.count] if is_next else []
        if is_next and not answer:
            del self.loose[: dice.count]
        kept = self.used + [each for each in self.waiting if len(each[1]) == _count_in(each[0])]
        self.question = Question(
            dice,
            purpose,
            accepted=[face for _mark, own in kept for face in own],
            typed=faces + self.loose * is_next,
            asked=[*(each for each, _own in kept), mark],
            changed=not (answer or is_next),
        )
        is_tens = self.as_printed and isinstance(dice, TensDie)
        digits = [re.sub(r"^(\d)0$", r"\1", face) for face in faces] if is_tens else faces
        thrown = _read_faces(digits, self.question)
        self.used.append((mark, faces))
        return thrown

    def _has_passed_the_latest(self) -> bool:
        return all(each is not self.latest for each in self.waiting)

    def finish(self) -> None:
        """Faces for a roll that is no longer due, such as a week that is rolled, are let go."""
        if self.question and self.loose and self._has_passed_the_latest():
            message = ngettext(
                "That is {count} face too many. Type only what was rolled.",
                "That is {count} faces too many. Type only what was rolled.",
                len(self.loose),
            )
            raise DiceNeeded(message.format(count=figure(len(self.loose))), self.question)


def _count_in(mark: str) -> int:
    """A question's mark begins with the number of its dice."""
    return int(mark[:2]) if mark[:2].isdecimal() else 1


def _read_faces(faces: list[str], question: Question) -> Throw:
    dice = question.dice
    if question.changed:
        raise DiceNeeded(
            _(
                "Something changed on another screen, so nothing is saved yet. "
                "The roll named above is the one due now: type what it shows."
            ),
            question,
        )
    highest = {10: ("0", "00"), 100: ("00", "000")}.get(dice.sides, ())  # as such dice show it
    faces = [str(dice.sides) if face in highest else face for face in faces]
    for face in faces:
        if not (re.fullmatch(r"\d{1,4}", face) and 1 <= int(face) <= dice.sides):
            message = _(
                "A d{sides} has no face “{face}”. Type what each die shows, from 1 to {sides}."
            )
            raise DiceNeeded(message.format(sides=dice.sides, face=face[:12]), question)
    if len(faces) < dice.count:
        message = ngettext(
            "{dice} is {count} die. Type each face, with spaces between.",
            "{dice} is {count} dice. Type each face, with spaces between.",
            dice.count,
        )
        raise DiceNeeded(message.format(dice=as_written(dice), count=dice.count), question)
    return Throw(dice, tuple(map(int, faces)))
