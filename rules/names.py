"""The one way to compare names, and the one way to sort them (B1)."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import TypeVar

from pyuca import Collator

Named = TypeVar("Named")

SHAPES = str.maketrans(
    dict.fromkeys("‘’‚‛′ʼ`´‹›", "'")
    | dict.fromkeys("“”„‟″«»", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", "")  # these cannot be seen
)
NEARLY = 0.8
SHORTEST_STEM = 4


def tidy(name: str) -> str:
    """Check its length first: this takes long on a long run of accents."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def spelling(name: str) -> str:
    """The name without case or stray spaces, as it is stored in the unique `folded` columns."""
    return tidy(name).casefold()


def fold(name: str) -> str:
    """What two ways of typing one name have in common."""
    return spelling(name.translate(SHAPES))


def pick(name: str, among: Iterable[Named], name_of: Callable[[Named], str] = str) -> Named | None:
    """The one whose name compares equal. If several do, the exact spelling wins."""
    folded, spelled = fold(name), spelling(name)
    alike = [each for each in among if fold(name_of(each)) == folded]
    return min(alike, key=lambda each: spelling(name_of(each)) != spelled, default=None)


def twins(among: Iterable[Named]) -> list[list[Named]]:
    """Those stored under names that compare equal, as the first release allowed."""
    by_name = defaultdict(list)
    for each in among:
        by_name[fold(str(each))].append(each)
    return [alike for alike in by_name.values() if len(alike) > 1]


def near_miss(name: str, names: Iterable[str]) -> str | None:
    """The name that this may be a slip for, as Swm, Siwm, swimming and Swim +1 are for Swim."""
    name = re.sub(r"(?: ?[+×]| [-−x]) ?\d+$", "", name)
    typed = bare(name)
    known = {bare(each): each for each in names}
    numbers = re.findall(r"\d+", typed)  # Lore 2 is no slip for Lore 1
    candidates = [each for each in known if each and re.findall(r"\d+", each) == numbers]
    close = get_close_matches(typed, candidates, 1, NEARLY) or [
        each
        for each in candidates
        if _is_stem(each, typed) or _is_stem(typed, each) or _is_mistyped(each, typed)
    ]
    close = close or [each for each in candidates if _shares_words(known[each], name)]
    return known[close[0]] if close else None


def bare(name: str) -> str:
    """Only its letters and digits, without their accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", fold(name))))


def _shares_words(name: str, typed: str) -> bool:
    """Brawl is part of Fighting (Brawl), and Hard Climb ends in Climb."""
    whole, words = (re.findall(r"\w+", fold(each)) for each in (name, typed))
    return bool(words) and ({*words} < {*whole} or words[-len(whole) :] == whole)


def _is_mistyped(word: str, typed: str) -> bool:
    """Its letters in another order, or one of them wrong. Hide is no slip for Ride."""
    if len(word) != len(typed):
        return False
    wrong = [at for at, letter in enumerate(word) if typed[at] != letter]
    return sorted(word) == sorted(typed) or (len(word) > 3 and len(wrong) == 1 and wrong != [0])


def _is_stem(stem: str, word: str) -> bool:
    return SHORTEST_STEM <= len(stem) >= len(word) - SHORTEST_STEM and word.startswith(stem)


_collator = cache(Collator)  # slow to load, so it is made on first use


@lru_cache(maxsize=8192)
def sort_key(name: str) -> tuple[str, str]:
    """Alphabetical in any alphabet, and Lore 2 before Lore 10."""
    padded = re.sub(r"\d+", lambda number: number[0].zfill(12), fold(name))
    # As characters the weights sort the same, and take far less of the cache's memory.
    return "".join(map(chr, _collator().sort_key(padded))), name


def by_name(things: Iterable[Named], name_of: Callable[[Named], str] = str) -> list[Named]:
    return sorted(things, key=lambda each: sort_key(name_of(each)))
