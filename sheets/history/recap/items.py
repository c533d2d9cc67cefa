"""What a recap is made of."""

from collections.abc import Iterable
from typing import NamedTuple


class Item(NamedTuple):
    text: str
    entry: int | None = None  # the number of the entry that it tells of
    odds: str = ""  # follows the text, for those who may see it


class Section(NamedTuple):
    heading: str
    items: list[Item]
    style: str = ""  # a class in the stylesheet


def section(heading: str, items: Iterable[Item], style: str = "") -> list[Section]:
    """A heading with nothing under it is left out."""
    return [Section(heading, found, style)] if (found := list(items)) else []
