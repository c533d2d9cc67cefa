"""Skills with their numbers, as they are typed or pasted: Climb 20, Climb (20%), Climb 45* (K1)."""

import re
import unicodedata
from collections.abc import Container, Iterator
from typing import NamedTuple

from rules.growth import TICK
from rules.language import any_of, pgettext, split
from rules.names import fold, tidy

NUMBER = r"(?P<number>\d{1,3})(?:[.,]0+)?\s?%?"
PARTS = r"(?:\s*\(\d+\s?/\s?\d+\))?"  # its half and its fifth, as in 45 (22/9)
GAP = r"[\s:=,;|.…–—_-]"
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


def read_lines(text: str, known: Container[str], longest: int) -> Iterator[tuple[str, Line | None]]:
    """Each skill as it was written, and what that says, or None if it cannot be read.

    `known` has the folded names of skills, which may hold commas and numbers of their own.
    """

    def read(written: str) -> Line | None:
        return _read(written, known) if len(written) <= longest else None

    for written in (BULLET.sub("", line.strip()) for line in text.splitlines()):
        whole = read(written)
        pieces = BETWEEN_SKILLS.split(written)
        if written and (len(pieces) == 1 or (whole and fold(whole.name) in known)):
            yield written, whole
        else:
            yield from ((each, read(each)) for each in map(str.strip, pieces) if each)


def _read(written: str, known: Container[str]) -> Line | None:
    text = "".join(unicodedata.normalize("NFKC", c) if c.isdigit() else c for c in written)
    text = text.replace("％", "%").rstrip(" \t,;")
    if fold(text) in known:
        return Line(tidy(text))
    never = re.search(rf"{GAP}*[(\[]?\b{any_of(_never_ticks)}[)\]]?$", text, re.IGNORECASE)
    text = text[: never.start()] if never else text
    for pattern in _patterns():
        if match := re.fullmatch(pattern, text):
            name = _unquoted(match["name"])
            is_apart = bool(re.search(r"[\t:=;(\[]", match["gap"])) or fold(name) in known
            if "\t" in match["name"].strip():  # a third column
                return None
            if not _is_name(name) or (name[-1].isdigit() and not is_apart) or match["gap"] == " -":
                return None
            return Line(name, int(match["number"]), TICK in match["after"], bool(never))
    name = _unquoted(text)
    is_plain = _is_name(name) and not re.search(r"[\d\t%*]", name)
    return Line(name, never_ticks=bool(never)) if is_plain and "\t" not in text else None


def _patterns() -> list[str]:
    after = rf"(?P<after>\s?\*?[)\]]?{PARTS}\s?\*?\.?)"
    return [
        rf"(?P<name>.*?[^\s\d].*?)(?P<gap>{GAP}+[(\[]?|[(\[]){NUMBER}{after}",
        rf"{NUMBER}{after}(?P<gap>\s*\t\s*)(?P<name>[^\t]+)",
    ]


def _unquoted(name: str) -> str:
    is_quoted = re.fullmatch(r'"[^"]*"', name.strip())
    return tidy(name.strip()[1:-1] if is_quoted else name)


def _is_name(name: str) -> bool:
    is_whole = name.count("(") == name.count(")")
    return is_whole and any(map(str.isalpha, name)) and not name.endswith(("/", "+", "×", "*", "%"))
