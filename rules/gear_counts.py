"""Finds the count in a line of gear. A number that may be something else is no count.

Nothing here goes by the count's size, so a line reads the same however far it is counted down.
"""

import re
from typing import NamedTuple

from rules.dice import as_stored
from rules.gear_words import BULLET, LETTER, pattern

DICE = re.compile(r"(?<!\w)\d*d(?:\d+|%)\w*(?:[-+]\d+\b)*", re.IGNORECASE)
DIE = "\1"  # stands for each character of dice
NUMBER = r"[1-9][0-9]{0,2}(?:[,.][0-9]{3}){1,2}|[1-9][0-9]{0,8}|0"
COUNT = rf"(?P<count>{NUMBER})"
STARTS = r"(?<![^\s(\[:])"
ENDS = r"(?![\w/]|[.,][0-9]| *(?:MEASURE|COIN))"
THOUSANDS = r"(?=\s[0-9]{3}(?![\w/]| *(?:MEASURE|COIN)))"  # the rest of x 2 500
NOT_ADDED = r"(?<!\+ )"
AFTER_NO_NUMBER = r"(?:(?<![0-9] )|(?<=\+[0-9] ))"  # but for a bonus, as in Arrows +1 (6)
# What the line is of: keys in "Keys of brass", but not cells in "Key to the cells".
PLURAL = rf"(?:(?!\bLINK|['’])\D)*{LETTER}{{3}}(?<![su])s\b"

# The long ranges of the usual bows and thrown weapons.
FEET, METRES = (60, 120, 320, 400, 600), (18, 36, 96, 180)


class Shape(NamedTuple):
    before: str
    cut: str  # the part that is taken out of the line's words
    after: str


WITH_CEILING = Shape(STARTS + NOT_ADDED, rf"{COUNT} ?/ ?(?P<ceiling>{NUMBER})", rf"{ENDS}(?! /)")
TIMES = Shape(r"(?<![^\s(\[])", rf"[x×](?:(?<![0-9'’] .) )?{COUNT}", ENDS)
OF_THINGS = Shape(STARTS + AFTER_NO_NUMBER, COUNT, " ?THING")
SHAPES = [  # the first that fits is the line's count
    WITH_CEILING,  # Sleep 1/2
    TIMES,  # Darts x6
    Shape(  # 6 torches and 30 sp, but a 500 gp gem is one gem
        "^",
        rf"{BULLET}{COUNT}(?: ?[x×])?",
        rf"\s(?!\s*(?:MEASURE|COIN +{LETTER}|LINK|[-+–x×] [0-9{DIE}]|/|[0-9]{{3}}\b))",
    ),
    Shape(r"\bHIT_POINTS ?:? *", COUNT, rf"{ENDS}(?!, *[0-9]+ *(?:,|$))"),  # Ogre hp 19
    Shape(STARTS + NOT_ADDED, COUNT, " ?HIT_POINTS"),  # Goblin 5 hp
    Shape(AFTER_NO_NUMBER, rf"[(\[]{COUNT}[)\]]", ""),  # Rations (7), but not AC 5 [14]
    Shape(r"(?<![^\s(])", rf"{COUNT}[x×]", r"\)?\s*$"),  # Torches 6x
    Shape("", rf"(?:: +|(?<![0-9])(?::|, +)){COUNT}", r"\s*$| \("),  # Oil flasks: 3
    OF_THINGS,  # Wand (12 charges)
    Shape(rf"\bFOOD\D*{STARTS}", COUNT, " DAYS"),  # Rations (7 days)
    Shape(  # Arrows 20, but not Goblin 2
        rf"^(?={PLURAL}|\D*\bTHING)\s*(?:[^\s\d]+ +){{1,4}}"
        rf"(?<![+=<>≤≥#×°º№] )(?<!{DIE} [-–−] )",
        COUNT,
        r"\s*$| \(",
    ),
]


class Count(NamedTuple):
    number: int
    ceiling: int | None
    digits: tuple[int, int]
    cut: tuple[int, int]  # with its ceiling, its x or its brackets
    is_hit_points: bool
    is_in_phrase: bool  # which would not read without it, as in Torch (3 uses)


def find(text: str) -> Count | None:
    text = DICE.sub(lambda dice: DIE * len(dice[0]), as_stored(text))
    for shape in SHAPES:
        matches = pattern("{}(?P<cut>{})(?={})".format(*shape)).finditer(text)
        counts = [count for each in matches if (count := _count(each, shape))]
        if counts:
            lists_a_bag = shape == OF_THINGS and len(counts) > 1
            return None if lists_a_bag else counts[0]
    return None


def _count(found: re.Match[str], shape: Shape) -> Count | None:
    before, after = found.string[: found.start("cut")], found.string[found.end("cut") :]
    naming = "LINK|RATIO" if shape in (WITH_CEILING, TIMES) else "LINK|RATIO|FIGURE"
    if "(" not in found["cut"] and pattern(rf"(?<![\w'’])(?:{naming})[ .:]*$").search(before):
        return None
    if found["cut"][-1].isdigit() and pattern(THOUSANDS).match(after):
        return None
    counts_things = shape == TIMES or ("(" in found["cut"] and DIE in before)  # Potion d6 hp x3
    is_hit_points = not counts_things and bool(
        pattern(r"\bHIT_POINTS[ :]*$").search(before) or pattern(" ?HIT_POINTS").match(after)
    )
    number, ceiling = _number(found["count"]), None
    if shape == WITH_CEILING:
        ceiling = _number(found["ceiling"])
        is_named = is_hit_points or pattern(" ?(?:THING|DAYS|LINK)").match(after)
        if number > ceiling or (not is_named and _is_ratio(before, ceiling, after)):
            return None
    is_in_phrase = is_hit_points or bool(pattern(f" ?{LETTER if before else 'DAYS'}").match(after))
    spans = found.span("count"), found.span("cut")
    return Count(number, ceiling, *spans, is_hit_points, is_in_phrase)


def _is_ratio(before: str, second: int, after: str) -> bool:
    """Whether it is a fraction, as in 1/2 loaf, or a range, as in Dagger d4 (20/60)."""
    signs = before.endswith("("), DIE in before
    is_range = (second in FEET and any(signs)) or (second in METRES and all(signs))
    follows_a_name = re.search(f"{LETTER}:? $", before)
    is_fraction = 2 <= second <= 4 and re.match(f" {LETTER}", after) and not follows_a_name
    return is_range or bool(is_fraction)


def _number(digits: str) -> int:
    return int(re.sub("[,.]", "", digits))
