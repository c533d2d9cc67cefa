"""Skills with their numbers, as they are typed or pasted: Climb 20, Climb (20%), Climb 45* (K1)."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from rules.growth import TICK
from rules.language import any_of, pgettext, split
from rules.names import fold, tidy

NUMBER = r"(?<!\d)(?P<number>\d{1,3})(?:[.,]0{1,2})?\s?%?"
# A tick, a closing bracket, and the half and fifth of 45 (22/9).
AFTER = r"(?P<after>\s?\*?[)\]]?(?:\s?\(\d+\s?/\s?\d+\))?\s?\*?\.?)"
AT_THE_END, IN_FRONT = re.compile(f"{NUMBER}{AFTER}$"), re.compile(rf"{NUMBER}{AFTER} *\t")
WITH_SHARES = re.compile(r"(?<![\d/])(\d{1,3}) ?/ ?(\d{1,3}) ?/ ?(\d{1,2})(?=\*?$)")
GAP = " \t:=,;|.…–—_-(["
# Of a name that nobody has yet: it holds another skill's number, or ends in half a sum.
DOUBTFUL = re.compile(r"[%*\t]|[ (]\d+\b.*[^\W\d]|(?:[/+×]| x|\d)$")
SIGNS = str.maketrans("\u00a0\u202f％（）−", "  %()-")
BULLET = re.compile(r"^[-–•*·]\s+")
BETWEEN_SKILLS = re.compile(r"[,;] {0,9}(?=\"?[^\W\d])(?![^()]{0,60}\))")


class Line(NamedTuple):
    name: str
    number: int | None = None
    ticked: bool = False
    never_ticks: bool = False

    def __str__(self) -> str:
        """In a form that reads back the same."""
        if self.number is None:
            return self.name
        number = f"({self.number})" if re.search(r"\d$", self.name) else str(self.number)
        never = f" {split(_never_ticks())[0]}" * self.never_ticks
        return f"{self.name} {number}{TICK * self.ticked}{never}"


def _never_ticks() -> str:
    # Translators: typed after a skill's base. The first is the one that is shown.
    return pgettext("typed words", "never ticks, no tick, no ticks")


def _headings() -> str:
    # Translators: what a stat block has before its skills, with a colon.
    return pgettext("typed words", "Skills")


def read_lines(text: str, known: Container[str], longest: int) -> Iterator[tuple[str, Line | None]]:
    """Each skill as it was written, and what that says, or None if it cannot be read.

    `known` has the folded names of skills, which may hold commas and numbers of their own.
    """

    def read(written: str) -> Line | None:
        return _read(written, known) if len(written) <= longest else None

    def is_known(written: str) -> bool:
        line = read(written)
        return bool(line and fold(line.name) in known)

    lines: list[str] = []
    for written in (BULLET.sub("", line.strip()) for line in text.splitlines()):
        # A stat block may wrap in the middle of a name.
        head = re.split("[,;:]", lines[-1])[-1].strip() if lines else ""
        tail = BETWEEN_SKILLS.split(written)[0]
        are_halves = re.search(r"^\D+$", head) and re.match(r"[^\W\d]", tail)
        if are_halves and is_known(f"{head} {tail}") and not (is_known(head) or is_known(tail)):
            lines[-1] += f" {written}"
        else:
            lines.append(written)
    for written in lines:
        if not is_known(written):
            written = re.sub(rf"^{any_of(_headings)}\s*:\s*", "", written, flags=re.IGNORECASE)
        marked = re.sub(rf"[,;](?= *{any_of(_never_ticks)}\b)", " ", written, flags=re.IGNORECASE)
        pieces = BETWEEN_SKILLS.split(marked)
        if written and (len(pieces) == 1 or is_known(written)):
            yield written, read(written)
        else:
            yield from ((each, read(each)) for each in map(str.strip, pieces) if each)


def _read(written: str, known: Container[str]) -> Line | None:
    text = written.translate(SIGNS).rstrip(" \t,;")
    if fold(written) in known:
        return Line(tidy(written))
    never = re.search(rf"\b{any_of(_never_ticks)}[)\]]?$", text, re.IGNORECASE)
    text = text[: never.start()].rstrip(GAP) if never else text
    text = WITH_SHARES.sub(_without_shares, text)
    if number := IN_FRONT.match(text):
        name = _name(f"{text[number.end() :]}\t", known)
    elif number := AT_THE_END.search(text):
        name = _name(text[: number.start()], known)
    else:
        name = None if re.search(r"\d", text) else _name(f"{text} ", known)
        return Line(name, never_ticks=bool(never)) if name else None
    return Line(name, int(number["number"]), TICK in number["after"], bool(never)) if name else None


def _without_shares(written: re.Match[str]) -> str:
    """60/30/12 is a number with its half and its fifth."""
    number, *shares = map(int, written.groups())
    return str(number) if shares == [number // 2, number // 5] else written[0]


def _name(head: str, known: Container[str]) -> str | None:
    """Of what stands before a number, without whatever parts the two."""
    name = head.rstrip(GAP)
    gap = head[len(name) :]
    if not gap or re.search(r"[^-]-$", gap):  # the number is part of a word, or below zero
        return None
    for end in range(len(head), len(name) - 1, -1):
        if fold(head[:end]) in known:
            return tidy(head[:end])
    name += "." * gap.startswith(". ")  # as in Elec. Rep. 20
    name = name[1:-1] if re.fullmatch(r'"[^"]*"', name) else name
    is_apart = bool(re.search(r"[\t:=;(\[]", gap))  # then any name may end as it likes
    is_whole = name.count("(") == name.count(")") and any(map(str.isalpha, name))
    return tidy(name) if is_whole and not DOUBTFUL.search(name + " " * is_apart) else None
