"""Ability scores (C4)."""

from bisect import bisect_right

from rules.language import pgettext, split

ABILITIES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
LOWEST, HIGHEST = 3, 18


def modifier(score: int) -> int:
    return bisect_right((4, 6, 9, 13, 16, 18), score) - 3


def ability_name(key: str) -> str:
    """An ability's key, such as STR, in the reader's language. Other text comes back as it is."""
    if key not in ABILITIES:
        return key
    # Translators: all six, in this order, of two or three letters each.
    names = pgettext("abilities", "STR, DEX, CON, INT, WIS, CHA")
    return split(names)[ABILITIES.index(key)]
