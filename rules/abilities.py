"""Ability scores: the usual six, what a campaign makes of them, and their modifiers (C4)."""

from bisect import bisect_right
from typing import NamedTuple

from rules.language import pgettext, split

ABILITIES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
LOWEST, HIGHEST = 3, 18  # the scores that have a modifier


class Ability(NamedTuple):
    """Sheets, files and the API know it by its `key`, which never changes."""

    key: str
    name: str = ""  # the GM's, if that is not its key
    left_out: bool = False

    @property
    def label(self) -> str:
        """What a roll of it is called in the log."""
        return self.name or self.key

    @property
    def shown(self) -> str:
        return ability_name(self.label)


USUAL = tuple(map(Ability, ABILITIES))


def modifier(score: int) -> int:
    return bisect_right((4, 6, 9, 13, 16, 18), score) - 3


def ability_name(key: str) -> str:
    """An ability's key, such as STR, in the reader's language. Other text comes back as it is."""
    if key not in ABILITIES:
        return key
    # Translators: all six, in this order, of two or three letters each.
    names = pgettext("abilities", "STR, DEX, CON, INT, WIS, CHA")
    return split(names)[ABILITIES.index(key)]
