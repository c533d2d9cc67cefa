"""What a recap is made of."""

from collections.abc import Iterable
from typing import NamedTuple

from sheets.history.recap.record import Growth


class Item(NamedTuple):
    text: str
    entry: int | None = None  # the number of the entry that it tells of
    odds: str = ""  # follows the text, for those who may see it
    character: int | None = None  # on whose card it stands
    growth: Growth | None = None  # if the card draws the skill in its place


class Section(NamedTuple):
    heading: str
    items: list[Item]


def section(heading: str, items: Iterable[Item]) -> list[Section]:
    """A heading with nothing under it is left out."""
    return [Section(heading, found)] if (found := list(items)) else []
