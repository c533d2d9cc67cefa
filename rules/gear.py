"""Reads a line of gear as people type it: its count first, and then its dice (D1)."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rules import gear_counts, notation
from rules.gear_words import BULLET, LETTER, pattern
from rules.names import tidy

MOST = 999_999_999
MOST_SPENT = 12  # a higher ceiling is a quiver's, and not a spell's
LONGEST = 500  # a longer line is prose
LONGEST_NAME = 200

GAP = "\0"  # stands where dice or the count were, so that all else keeps its place
# The dash of "8d6 - 20 ft radius" takes nothing away.
DASH = rf" [-–+] (?={GAP})| [-–] (?=\d+ ?(?:MEASURE|COIN|DAYS|/)|(?:[4-9]|\d\d+) {LETTER})"
MULTIPLIER = r"(?<=[\d%)]) ?[x×*] ?(\d+)(?= ?(?:MEASURE|COIN|DAYS))"  # 2d6 x 100 gp
SOMETIMES = rf" (?:[-+−]|[-–−] )\w+{GAP} {LETTER}| \+ \w+{GAP} LINK"  # d8 +1 vs undead
# German rulebooks print 2 W6, so that may be two dice, or the second goblin's one.
APART = rf"(\bFIGURE )?(?<={LETTER} )[1-9]\d? w\d+(?:[-+]\d+)?"
LEADS_ON = r"(?:[+×*]|[\d\s]x|\([^()]*\w)\s*$"  # to dice, as in Sneak attack +2d6

Span = tuple[int, int]


@dataclass(frozen=True)
class Line:
    text: str
    shown: str  # what its row shows beside the buttons and the count
    label: str  # what the log calls it
    words: str  # without its count, so a tap can name it
    is_heading: bool = False
    dice: tuple[str, ...] = ()
    count: int | None = None
    ceiling: int | None = None
    digits: Span = (0, 0)  # where the count is in the text
    is_hit_points: bool = False
    is_stock: bool = False  # it counts things, and not what is left of one, as a wand's charges do

    @property
    def most(self) -> int:
        return MOST if self.ceiling is None else self.ceiling

    @property
    def spends(self) -> bool:
        """Whether rolling its first dice uses one up, as casting a spell does."""
        return bool(self.dice) and 0 < self.most <= MOST_SPENT and not self.is_hit_points

    def with_count(self, count: int) -> str:
        """Its text with another count, whose thousands are marked as the old one's were."""
        start, end = self.digits
        mark = re.search("[,.]|$", self.text[start:end])
        return (
            self.text[:start] + f"{count:,}".replace(",", mark[0] if mark else "") + self.text[end:]
        )

    def part(self, count: int) -> str:
        """A line for some of its count. The ceiling stays behind, if it works the same without."""
        before = self.text[: self.digits[0]]
        after = re.sub(f"^ ?/ ?(?:{gear_counts.NUMBER})", "", self.text[self.digits[1] :])
        if not self.is_stock and (missiles := _missiles(before, after)):
            return f"{count} {missiles}"
        if self.ceiling is not None and not self.spends and len(self.words) < LONGEST_NAME:
            in_place = f"{before}{count}{after}"
            for text in [f"{self.words} x{count}", in_place] if self.is_stock else [in_place]:
                new = read_line(text)
                if (new.count, new.dice, new.words) == (count, self.dice, self.words):
                    return text
        return self.with_count(count)


def read_line(text: str) -> Line:
    whole = re.sub(f"^{BULLET}", "", text).strip()
    if len(text) > LONGEST:
        return Line(text, whole, whole, whole[:LONGEST_NAME])
    return _read_short_line(text, whole)


@lru_cache(maxsize=4096)
def _read_short_line(text: str, whole: str) -> Line:
    name = tidy(whole)[:LONGEST_NAME]
    if whole.endswith((":", "：")) and (heading := tidy(whole[:-1])):
        return Line(text, heading, heading, name, is_heading=True)
    count = gear_counts.find(text)
    if not (count and (words := _closed_up(rest := _without(text, count.cut)))):
        dice, spans = _dice_in(text)
        shown, label = _named(text, text, spans) if dice else (whole, whole)
        return Line(text, shown, label, name, dice=dice)
    dice, spans = _dice_in(rest)
    shown, label = _named(text if count.is_in_phrase else rest, rest, spans)
    is_first = count.cut[0] == 0
    return Line(
        text,
        _capitalised(shown) if is_first else shown,
        _capitalised(label) if is_first else label,
        words[:LONGEST_NAME],
        dice=dice,
        count=count.number,
        ceiling=count.ceiling,
        digits=count.digits,
        is_hit_points=count.is_hit_points,
        is_stock=is_first or not count.is_in_phrase,
    )


def _missiles(before: str, after: str) -> str:
    """The arrows of “Bow d6, 20 arrows”, from the text on either side of its count."""
    found = pattern(r" ?MISSILE[^,;()\[\]]*").match(after)
    return found[0].strip() if found and not pattern(r"\bMISSILE").search(before) else ""


def _dice_in(text: str) -> tuple[tuple[str, ...], list[Span]]:
    """The rolls in a line, and their spans. “d8 +1 vs undead” gives both d8 and d8+1."""
    text = pattern(DASH).sub(GAP * 3, text)
    text = pattern(APART).sub(lambda apart: apart[0] if apart[1] else GAP * len(apart[0]), text)
    text = pattern(MULTIPLIER).sub(lambda times: f"x{times[1]}".ljust(len(times[0]), GAP), text)
    dice, rolls = [], notation.find(text)
    for start, end, roll in rolls:
        if term := pattern(SOMETIMES).search(text[:end] + GAP + text[end:], start):
            dice += [str(each.roll) for each in notation.find(text[start : term.start()])]
        dice.append(str(roll))
    return tuple(dice), [(each.start, each.end) for each in rolls]


def _named(text: str, uncounted: str, dice: list[Span]) -> tuple[str, str]:
    """What its row shows, and its label. Dice leave the row only if they end it."""
    bare, at = _without(text, *dice), dice[0][0] if dice else 0
    are_in_phrase = dice and (re.search(r"\w", bare[at:]) or re.search(LEADS_ON, bare[:at]))
    shown = text if are_in_phrase else bare
    if shown == (nameless := _without(uncounted, *dice)):
        return _closed_up(shown), _closed_up(shown)
    nameless = pattern(rf"^{GAP}+ DAYS['’]?(?: LINK)?|\bHIT_POINTS").sub(GAP, nameless)
    phrases = map(_closed_up, re.split(rf"[{GAP},;:()\[\]]", nameless))
    return _closed_up(shown), next(filter(None, phrases), "")


def _capitalised(words: str) -> str:
    """What is left of "6 torches" is "Torches", but sp stays sp."""
    return words[:1].title() + words[1:] if len(words) > 2 else words


def _without(text: str, *spans: Span) -> str:
    for start, end in spans:
        text = text[:start] + GAP * (end - start) + text[end:]
    return text


def _closed_up(text: str) -> str:
    """Without its gaps, and the brackets and commas that only held them."""
    text = re.sub(rf"{GAP}(?:[\s,;/]*{GAP})*", GAP, re.sub(f"^{BULLET}", "", text))
    text = re.sub(rf"[(\[]\s*{GAP}\s*[)\]]", GAP, text)
    text = re.sub(rf"(?<=[(\[]){GAP}[\s,;]*|[\s,;]*{GAP}(?=[,;)\]])", "", text)
    return tidy(text.replace(GAP, " ")).strip(" ,;:-–—")
