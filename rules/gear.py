"""Reads a line of gear as people type it. A change of its count rewrites that number alone."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rules import notation
from rules.language import any_of, pgettext
from rules.names import tidy

MOST = 999_999_999
LONGEST = 500  # a longer line is prose
LONGEST_NAME = 200

# What people type as units, in English or as symbols. `_units` has other languages' words.
MEASURE = (
    r"(?:['\"’”′″%°]|in\."
    r"|(?:ft|foot|feet|inch(?:es)?|yds?|yards?|miles?|[ckm]?m|met(?:er|re)s?"
    r"|lbs?|pounds?|oz|ounces?|k?g|(?:kilo)?grams?|kilos?|tons?"
    r"|m?l|lit(?:er|re)s?|pints?|quarts?|gal|gallons?|handed)\b"
    r"|(?:[cesgp]p|gm) +[^\W\d]"  # 30 sp is a count, and a 500 gp (or GM) gem is one gem
    r"|UNITS\b)"
)
NUMBER = r"[1-9][0-9]{0,2}(?:[,.][0-9]{3}){1,2}|[1-9][0-9]{0,8}|0"
COUNT = rf"(?P<count>{NUMBER})"
ENDS = rf"(?![\w/]|[.,][0-9]| *{MEASURE})"
BULLET = r"\s*(?:[-–—*]\s+|[•·◦▪]\s*)?"
COUNTS = [  # the first that fits is the line's count
    rf"(?<![^\s(\[:]){COUNT} ?/ ?(?P<ceiling>{NUMBER}){ENDS}(?! /)",
    rf"(?<![^\s(\[])[x×](?:(?<![0-9'’] .) )?{COUNT}{ENDS}",
    rf"^{BULLET}{COUNT}(?: ?[x×])?(?=\s)(?!\s+(?:{MEASURE}|[-+–x×] [0-9]|/|[0-9]{{3}}\b))",
    rf"[(\[]{COUNT}[)\]]",
    rf"(?<![^\s(]){COUNT}[x×](?=\)?\s*$)",
    rf"(?:: *|, +){COUNT}\s*$",
]
GAP = "\0"  # stands where dice or the count were


@dataclass(frozen=True)
class Line:
    text: str
    label: str  # without its dice and its count
    words: str  # without its count, so a tap can name it
    is_heading: bool = False
    dice: tuple[str, ...] = ()
    count: int | None = None
    ceiling: int | None = None
    digits: tuple[int, int] = (0, 0)  # where the count is in the text

    @property
    def most(self) -> int:
        return MOST if self.ceiling is None else self.ceiling

    def with_count(self, count: int) -> str:
        """Its text with another count, whose thousands are marked as the old one's were."""
        start, end = self.digits
        mark = re.search("[,.]|$", self.text[start:end])
        return (
            self.text[:start] + f"{count:,}".replace(",", mark[0] if mark else "") + self.text[end:]
        )

    def part(self, count: int) -> str:
        """A line for some of its count. The ceiling stays behind, as a quiver does."""
        return self.with_count(count) if self.ceiling is None else f"{self.words} x{count}"


def read_line(text: str) -> Line:
    shown = re.sub(f"^{BULLET}", "", text).strip()
    if len(text) > LONGEST:
        return Line(text, shown, shown[:LONGEST_NAME])
    return _read_short_line(text, shown)


@lru_cache(maxsize=4096)
def _read_short_line(text: str, shown: str) -> Line:
    if shown.endswith((":", "：")) and (heading := tidy(shown[:-1])):
        return Line(text, heading, tidy(shown)[:LONGEST_NAME], is_heading=True)
    rolls = notation.find(text)
    rest = _without(text, *((each.start, each.end) for each in rolls))
    dice = tuple(str(each.roll) for each in rolls)
    found = _count_in(rest)
    if not found or not (words := _closed_up(_without(text, found.span()))):
        return Line(
            text, _closed_up(rest) if dice else shown, tidy(shown)[:LONGEST_NAME], dice=dice
        )
    label = _closed_up(_without(rest, found.span()))
    if found.start() == 0 and len(label) > 2:  # "6 torches" is "Torches", but sp stays sp
        label = label[:1].title() + label[1:]
    ceiling = found.groupdict().get("ceiling")
    return Line(
        text,
        label,
        words[:LONGEST_NAME],
        dice=dice,
        count=_number(found["count"]),
        ceiling=_number(ceiling) if ceiling else None,
        digits=found.span("count"),
    )


def _count_in(text: str) -> re.Match[str] | None:
    units = any_of(_units)
    for pattern in COUNTS:
        for found in re.finditer(pattern.replace("UNITS", units), text, re.IGNORECASE):
            ceiling = found.groupdict().get("ceiling")
            if not ceiling or _number(found["count"]) <= _number(ceiling):
                return found
    return None


def _units() -> str:
    # Translators: in "50 feet of rope" the number is no count. List the measures that people
    # type, but no word that is a thing to carry in any language.
    return pgettext("typed words", "feet, metres, pounds")


def _number(digits: str) -> int:
    return int(re.sub("[,.]", "", digits))


def _without(text: str, *spans: tuple[int, int]) -> str:
    for start, end in spans:
        text = text[:start] + GAP * (end - start) + text[end:]
    return text


def _closed_up(text: str) -> str:
    """Without its gaps, and the brackets and commas that only held them."""
    text = re.sub(rf"{GAP}(?:[\s,;/]*{GAP})*", GAP, re.sub(f"^{BULLET}", "", text))
    text = re.sub(rf"[(\[]\s*{GAP}\s*[)\]]", GAP, text)
    text = re.sub(rf"(?<=[(\[]){GAP}[\s,;]*|[\s,;]*{GAP}(?=[,;)\]])", "", text)
    return tidy(text.replace(GAP, " ")).strip(" ,;:-–—")
