"""Ordinary dice as people write them: 2d6+1, 4d6kh3, (2d6+6)x5, d20 >= 13 (D1 to D3)."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules import labels
from rules.dice import Dice, DiceSource, as_stored, as_written
from rules.language import gettext as _
from rules.refusal import Refusal
from rules.words import figure

LONGEST = 200
MOST_DICE = 40
MOST_SIDES = 1_000
LARGEST = 999_999
D66 = 66  # not a die, but two d6 read as digits

WORD_ENDS = r"(?![\w%]|[.,/]\d+\b|\s0\d\d\b)"  # nor is it the start of 1.5, 1,5, 1/2 or 1 000


def _grammar(times: str, bracket: str) -> re.Pattern[str]:
    """Terms with + or - between them."""
    term = rf"(?<!\w)(?<!\d\.)(?:\d*d(?:\d+|%)(?:[kdw](?:[hl]\d*|\d+))?|\d+){times}{WORD_ENDS}"
    either = rf"(?:{term}|{bracket}\( *{term}(?: *[-+] *{term})* *\){times}{WORD_ENDS})"
    return re.compile(rf"{either}(?: *[-+] *{either})*", re.IGNORECASE)


TYPED = _grammar(times=r"(?: *[x*] *\d+)?", bracket="")
# In “Dagger (d4) x3” the brackets are punctuation and x3 is a count. So here a multiplier must
# touch what it multiplies, and brackets count only where more of the roll touches them.
IN_A_LINE = _grammar(
    times=r"(?:[x*]\d+)?", bracket=r"(?:(?<=[\d)][-+])|(?=[^)]*\)(?:[-+x*][\dd(]| *[<>≥≤])))"
)
TERM = re.compile(  # of what the grammar has matched, in lower case and without its spaces
    r"(?P<sign>[-+]?)(?:\((?P<inner>.*?)\)"
    r"|(?P<count>\d*)d(?P<sides>\d+|%)(?:(?P<pick>[kd][hl]?)(?P<picked>\d*))?"
    r"|(?P<number>\d+))(?:[x*](?P<times>\d+))?"
)
TARGET = re.compile(rf" *(?<![-=!<>])(?P<way>[<>]=?|≥|≤) *(?P<number>-?\d+){WORD_ENDS}")
MEASURED = re.compile(r" *[<>] *\d+(?: *[^\W\d]|['’])")  # “Sleep 2d8 <4 HD” has no target
NEARLY = re.compile(r"(?<!\w)(?:(?:\d+x)?\d*d(?:\d|%)|\d+df\b)|^\d* ?d \d", re.IGNORECASE)
BROKEN_BEFORE = re.compile(r"(?:#|\d[xX*])\(?$")
BROKEN_AFTER = re.compile(r"[-+*!^#]|\)?/\d+\b|\)[xX*]\d")


class Face(NamedTuple):
    sides: int
    shows: int
    kept: bool


@dataclass(frozen=True)
class Pool:
    """Dice of one kind. `pick` keeps or drops the highest or lowest: kh, kl, dh or dl."""

    dice: Dice
    pick: str = ""
    picked: int = 0

    def __str__(self) -> str:
        return f"{self.dice}{self.pick}{self.picked or ''}"

    @property
    def thrown(self) -> Dice:
        return Dice(2 * self.dice.count, 6) if self.dice.sides == D66 else self.dice

    def throw(self, source: DiceSource, purpose: str) -> tuple[list[Face], int]:
        if self.dice.sides == D66:
            faces = source.throw(self.thrown, _("{roll}, tens first").format(roll=purpose)).faces
            values = [10 * tens + ones for tens, ones in zip(faces[::2], faces[1::2], strict=True)]
        else:
            faces = source.throw(self.thrown, purpose).faces
            values = list(faces)
        keeps_highest = self.pick in ("kh", "dl")
        best_first = sorted(range(len(values)), key=values.__getitem__, reverse=keeps_highest)
        kept = best_first[: self.picked if "k" in self.pick else len(values) - self.picked]
        digits, sides = len(faces) // len(values), self.thrown.sides
        fell = [Face(sides, face, place // digits in kept) for place, face in enumerate(faces)]
        return fell, sum(values[place] for place in kept)


@dataclass(frozen=True)
class Term:
    """A whole number, dice, or a sum in brackets, which is added or taken away."""

    of: "int | Pool | tuple[Term, ...]"
    sign: int = 1
    times: int = 1

    def __str__(self) -> str:
        of = f"({_written(self.of)})" if isinstance(self.of, tuple) else self.of
        return f"{'-' if self.sign < 0 else '+'}{of}{f'×{self.times}' if self.times != 1 else ''}"

    @property
    def dice_count(self) -> int:
        if isinstance(self.of, tuple):
            return sum(term.dice_count for term in self.of)
        return self.of.thrown.count if isinstance(self.of, Pool) else 0

    def throw(self, source: DiceSource, purpose: str) -> tuple[list[Face], int]:
        if isinstance(self.of, tuple):
            thrown = [term.throw(source, purpose) for term in self.of]
        else:
            thrown = [
                self.of.throw(source, purpose) if isinstance(self.of, Pool) else ([], self.of)
            ]
        faces = [face for fell, _worth in thrown for face in fell]
        return faces, self.sign * self.times * sum(worth for _fell, worth in thrown)


def _written(terms: tuple[Term, ...]) -> str:
    return "".join(map(str, terms)).removeprefix("+")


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
    aim: Target | None  # the target, where the modifier has left it

    @property
    def success(self) -> bool | None:
        return self.aim.is_met(self.total) if self.aim else None


@dataclass(frozen=True)
class Roll:
    terms: tuple[Term, ...]
    target: Target | None = None
    label: str = ""

    def __str__(self) -> str:
        """Without its label. `read` makes the same roll of this."""
        return f"{_written(self.terms)} {self.target or ''}".strip()

    @property
    def name(self) -> str:
        return self.label or str(self)

    def throw(self, source: DiceSource, purpose: str = "", modifier: int = 0) -> Outcome:
        """A plus always helps: it raises the total, or else the number to come in under (D3)."""
        faces, total = Term(self.terms).throw(source, purpose)
        if self.target and self.target.under:
            return Outcome(tuple(faces), total, Target(self.target.number + modifier, under=True))
        return Outcome(tuple(faces), total + modifier, self.target)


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
    plain = as_stored(text.translate(labels.SIGNS))
    sums = _sums(plain, TYPED)
    if len(sums) > 1:
        raise Refusal(_("That is more than one roll. Join them with +, or roll each."), "D1")
    if not sums:
        raise _not_dice(text)
    start, end = sums[0].span()
    aim = TARGET.search(plain, end)
    between, after = (text[end : aim.start()], text[aim.end() :]) if aim else ("", text[end:])
    before = text[:start]
    if before.endswith("(") and after.startswith(")"):
        before, after = before[:-1], after[1:]
    return replace(_roll(sums[0][0], aim), label=_label(text, before, between, after))


def find(line: str) -> list[Found]:
    """The rolls in a line of text, unlabelled. What cannot be rolled, such as 41d6, stays text."""
    plain, found = as_stored(line.translate(labels.SIGNS)), []
    for terms in _sums(plain, IN_A_LINE):
        start, end = terms.span()
        if aim := None if MEASURED.match(plain, end) else TARGET.match(plain, end):
            end = aim.end()
        is_broken = BROKEN_BEFORE.search(plain, 0, start) or BROKEN_AFTER.match(plain, end)
        if not (is_broken or end - start > LONGEST or labels.starts_with_advantage(plain[end:])):
            with suppress(Refusal):
                found.append(Found(start, end, _roll(terms[0], aim)))
    return found


def _sums(text: str, grammar: re.Pattern[str]) -> list[re.Match[str]]:
    """Each run of terms that has dice in it."""
    return [terms for terms in grammar.finditer(text) if "d" in terms[0].lower()]


def _label(text: str, *sides: str) -> str:
    label = " ".join(" ".join(side.strip(labels.AROUND) for side in sides).split())
    if stray := labels.stray(*sides):
        raise _not_dice(text, stray)
    if has_dice(label):
        raise _not_dice(text, label)
    if any(map(labels.starts_with_advantage, [*sides[1:], label if " " not in label else ""])):
        message = _(
            "Write it in the dice: 2d20kh keeps the higher of two, 2d20kl keeps the lower, "
            "and 4d6dl drops the lowest of four."
        )
        raise Refusal(message, "D1")
    return label


def _roll(written: str, aim: re.Match[str] | None) -> Roll:
    terms = _terms(written.lower().replace(" ", "").replace("w", "d"))
    if len(terms) == 1 and isinstance(terms[0].of, tuple) and terms[0].times == 1:
        terms = terms[0].of  # brackets round the whole
    if Term(terms).dice_count > MOST_DICE:
        raise _dice_out_of_range()
    roll = Roll(terms, _target(aim) if aim else None)
    if len(str(roll)) > LONGEST:
        raise _too_long()
    return roll


def _terms(written: str) -> tuple[Term, ...]:
    return tuple(map(_term, TERM.finditer(written)))


def _term(match: re.Match[str]) -> Term:
    sign, times = -1 if match["sign"] == "-" else 1, _within_reach(int(match["times"] or 1))
    if match["inner"]:
        return Term(_terms(match["inner"]), sign, times)
    if match["number"]:
        return Term(_within_reach(int(match["number"])), sign, times)
    return Term(_pool(match), sign, times)


def _pool(match: re.Match[str]) -> Pool:
    dice = Dice(int(match["count"] or 1), 100 if match["sides"] == "%" else int(match["sides"]))
    if not (dice.count and 2 <= dice.sides <= MOST_SIDES):
        raise _dice_out_of_range()
    if not match["pick"]:
        return Pool(dice)
    pick = {"k": "kh", "d": "dl"}.get(match["pick"], match["pick"])
    picked = int(match["picked"] or 1)
    if "k" in pick and not 1 <= picked <= dice.count:
        message = _("{dice} cannot keep {keep}. Keep from 1 to as many dice as you roll.")
        raise Refusal(message.format(dice=as_written(dice), keep=picked), "D1")
    if "d" in pick and not 1 <= picked < dice.count:
        message = _("{dice} cannot drop {drop}. Drop at least one die, and keep at least one.")
        raise Refusal(message.format(dice=as_written(dice), drop=picked), "D1")
    return Pool(dice, pick, picked)


def _target(aim: re.Match[str]) -> Target:
    """Totals are whole, so over 13 is 14 or more."""
    number = int(aim["number"]) + {">": 1, "<": -1}.get(aim["way"], 0)
    return Target(_within_reach(number), under=aim["way"] in ("<", "<=", "≤"))


def _within_reach(number: int) -> int:
    if abs(number) > LARGEST:
        message = _("A number in a roll goes up to {most}. Use a smaller one.")
        raise Refusal(message.format(most=figure(LARGEST)), "D1")
    return number


def _too_long() -> Refusal:
    message = _("A roll with its label has at most {most} characters. Shorten it.")
    return Refusal(message.format(most=LONGEST), "D1")


def _dice_out_of_range() -> Refusal:
    message = _("A roll has 1 to {dice} dice, of 2 to {sides} sides. Change the dice.")
    return Refusal(message.format(dice=MOST_DICE, sides=figure(MOST_SIDES)), "D1")


def _not_dice(text: str, part: str = "") -> Refusal:
    message = _("“{text}” cannot be rolled. Write dice like d20+1, 4d6kh3, 3d6x10 or d20 >= 13.")
    if part:
        message = _(
            "“{text}” cannot be rolled, because of “{part}”. "
            "Write dice like d20+1, 4d6kh3, (2d6+6)x5 or d20 >= 13, and then any words."
        )
    return Refusal(message.format(text=text, part=part), "D1")
