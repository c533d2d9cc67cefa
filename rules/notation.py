"""Ordinary dice as people write them: 2d6+1, 4d6kh3, 3d6x10, d20 >= 13 (D1, D2)."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.dice import Dice, DiceSource, as_stored, as_written
from rules.language import gettext as _
from rules.refusal import Refusal
from rules.words import figure

LONGEST = 200
MOST_DICE = 40
MOST_SIDES = 1_000
LARGEST = 999_999

# Each stands for one character, so that a match has the same place in what was typed.
SIGNS = str.maketrans({"−": "-", "–": "-", "＋": "+", "×": "*", "\u00a0": " ", "\t": " "})
DIE = r"(?P<count>\d*)[dD](?P<sides>\d+|%)"
WORD_ENDS = r"(?![\w%]|[.,/]\d+\b|\s0\d\d\b)"  # nor is it the start of 1.5, 1,5, 1/2 or 1 000
TERM = rf"(?:{DIE}(?:[kK](?P<end>[hHlL])(?P<keep>\d+))?|(?P<number>\d+))"
TYPED_TERM = re.compile(rf"{TERM}(?: *[xX*] *(?P<times>\d+))?{WORD_ENDS}")
LINE_TERM = re.compile(rf"{TERM}(?:[xX*](?P<times>\d+))?{WORD_ENDS}")
START = re.compile(r"(?<!\w)(?<!\d\.)[\ddD]")
OPERATOR = re.compile(r" *([-+]) *")
TARGET = re.compile(rf" *(?P<way>>=|<=|≥|≤) *(?P<number>-?\d+){WORD_ENDS}")
NEARLY = re.compile(rf"(?<!\w){DIE}(?:[kKxXdDwW][hHlL]?\d*)*(?!\w)")
BROKEN_OFF = re.compile(r"[-+*!^]|/\d+\b")
STRAY_BEFORE = re.compile(r"(?:[+*/=≥≤]|\d ?[xX]|^-) ?$| -$|\d,$")
STRAY_AFTER = re.compile(r"^ *(?:[+*/]|-(?! +\D)|[xX] *$|[kK][hHlL]\d)|[<>=≥≤]")
AROUND_LABEL = " ,;:-"


@dataclass(frozen=True)
class Term:
    """Dice or a whole number, which is added or taken away."""

    sign: int = 1
    dice: Dice | None = None
    number: int = 0
    keep: int = 0  # all of them
    lowest: bool = False
    times: int = 1

    def __str__(self) -> str:
        keep = f"k{'l' if self.lowest else 'h'}{self.keep}" if self.keep else ""
        times = f"×{self.times}" if self.times != 1 else ""
        return f"{'-' if self.sign < 0 else '+'}{self.dice or self.number}{keep}{times}"

    def throw(self, source: DiceSource, purpose: str) -> list["Face"]:
        if not self.dice:
            return []
        faces = source.throw(self.dice, purpose).faces
        best_first = sorted(range(len(faces)), key=faces.__getitem__, reverse=not self.lowest)
        kept = best_first[: self.keep or None]
        return [Face(self.dice.sides, face, place in kept) for place, face in enumerate(faces)]


class Face(NamedTuple):
    sides: int
    shows: int
    kept: bool


@dataclass(frozen=True)
class Target:
    number: int
    under: bool = False

    def __str__(self) -> str:
        return f"{'≤' if self.under else '≥'} {self.number}"

    def is_met(self, total: int) -> bool:
        return total <= self.number if self.under else total >= self.number


class Outcome(NamedTuple):
    faces: tuple[Face, ...]
    total: int
    success: bool | None  # if there was a target


@dataclass(frozen=True)
class Roll:
    terms: tuple[Term, ...]
    target: Target | None = None
    label: str = ""

    def __str__(self) -> str:
        """Without its label. `read` makes the same roll of this."""
        dice = "".join(map(str, self.terms)).removeprefix("+")
        return f"{dice} {self.target}" if self.target else dice

    def throw(self, source: DiceSource, purpose: str = "", modifier: int = 0) -> Outcome:
        faces: list[Face] = []
        total = modifier
        for term in self.terms:
            fell = term.throw(source, purpose)
            faces += fell
            total += term.sign * term.times * (term.number + sum(f.shows for f in fell if f.kept))
        return Outcome(tuple(faces), total, self.target.is_met(total) if self.target else None)


class Found(NamedTuple):
    """A roll that is written at `line[start:end]`."""

    start: int
    end: int
    roll: Roll


def has_dice(text: str) -> bool:
    """Whether it was meant as dice, though `read` may yet refuse it."""
    return bool(NEARLY.search(as_stored(text[:LONGEST])))


def read(text: str) -> Roll:
    """One roll, with the words before and after it as its label."""
    if len(text) > LONGEST:
        raise _too_long()
    text = " ".join(text.split())
    plain = as_stored(text.translate(SIGNS))
    sums = _sums(plain, TYPED_TERM)
    if len(sums) > 1:
        raise Refusal(_("That is more than one roll. Join them with +, or roll each."), "D1")
    if not sums:
        raise _not_dice(text)
    start, end = sums[0][0][1].start(), sums[0][-1][1].end()
    before, after = text[:start], text[end:]
    if before.endswith("(") and after.startswith(")"):
        before, after = before[:-1], after[1:]
    if aim := TARGET.search(after.translate(SIGNS)):
        after = f"{after[: aim.start()]} {after[aim.end() :]}"
    if _is_stray(before.translate(SIGNS), after.translate(SIGNS)):
        raise _not_dice(text)
    label = " ".join(f"{before.strip(AROUND_LABEL)} {after.strip(AROUND_LABEL)}".split())
    return replace(_roll(sums[0], aim), label=label)


def find(line: str) -> list[Found]:
    """The rolls in a line of text, unlabelled. Here a multiplier must touch its dice."""
    plain, found = as_stored(line.translate(SIGNS)), []
    for terms in _sums(plain, LINE_TERM):
        start, end = terms[0][1].start(), terms[-1][1].end()
        if aim := TARGET.match(plain, end):
            end = aim.end()
        if end - start <= LONGEST and not BROKEN_OFF.match(plain, end):
            try:
                found.append(Found(start, end, _roll(terms, aim)))
            except Refusal:
                continue  # such as 41d6, which stays text
    return found


Sum = list[tuple[str, re.Match[str]]]  # each term after its sign


def _sums(text: str, term: re.Pattern[str]) -> list[Sum]:
    """Each run of terms that has dice in it."""
    sums, place = [], 0
    while start := START.search(text, place):
        terms: Sum = []
        sign, place = "+", start.end()
        match = term.match(text, start.start())
        while match:
            terms.append((sign, match))
            place = match.end()
            if not (operator := OPERATOR.match(text, place)):
                break
            sign, match = operator[1], term.match(text, operator.end())
        if any(each["sides"] for _sign, each in terms):
            sums.append(terms)
    return sums


def _is_stray(before: str, after: str) -> bool:
    """Whether what is left over is part of a mistyped roll, as in 2 d6 or d20+, and no label."""
    return bool(
        BROKEN_OFF.match(after)
        or STRAY_BEFORE.search(before)
        or STRAY_AFTER.search(after)
        or any(side.strip().isdecimal() or has_dice(side) for side in (before, after))
    )


def _roll(written: Sum, aim: re.Match[str] | None) -> Roll:
    terms = tuple(_term(sign, match) for sign, match in written)
    if sum(term.dice.count for term in terms if term.dice) > MOST_DICE:
        raise _dice_out_of_range()
    roll = Roll(terms, Target(_number(aim["number"]), aim["way"] in ("<=", "≤")) if aim else None)
    if len(str(roll)) > LONGEST:
        raise _too_long()
    return roll


def _term(sign: str, match: re.Match[str]) -> Term:
    term = Term(sign=-1 if sign == "-" else 1, times=_number(match["times"] or "1"))
    if match["number"]:
        return replace(term, number=_number(match["number"]))
    dice = Dice(int(match["count"] or 1), 100 if match["sides"] == "%" else int(match["sides"]))
    if not (dice.count and 2 <= dice.sides <= MOST_SIDES):
        raise _dice_out_of_range()
    keep = int(match["keep"] or 0)
    if match["keep"] and not 1 <= keep <= dice.count:
        message = _("{dice} cannot keep {keep}. Keep from 1 to as many dice as you roll.")
        raise Refusal(message.format(dice=as_written(dice), keep=keep), "D1")
    return replace(term, dice=dice, keep=keep, lowest=match["end"] in ("l", "L"))


def _number(digits: str) -> int:
    if abs(number := int(digits)) > LARGEST:
        message = _("A number in a roll goes up to {most}. Use a smaller one.")
        raise Refusal(message.format(most=figure(LARGEST)), "D1")
    return number


def _too_long() -> Refusal:
    message = _("A roll with its label has at most {most} characters. Shorten it.")
    return Refusal(message.format(most=LONGEST), "D1")


def _dice_out_of_range() -> Refusal:
    message = _("A roll has 1 to {dice} dice, of 2 to {sides} sides. Change the dice.")
    return Refusal(message.format(dice=MOST_DICE, sides=figure(MOST_SIDES)), "D1")


def _not_dice(text: str) -> Refusal:
    message = _("“{text}” cannot be rolled. Write dice like d20+1, 4d6kh3, 3d6x10 or d20 >= 13.")
    return Refusal(message.format(text=text), "D1")
