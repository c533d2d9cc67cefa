"""What a recap is made of."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from sheets.history.recap.record import Growth


class Item(NamedTuple):
    text: str
    entry: int | None = None  # the number of the entry that it tells of
    odds: str = ""  # follows the text, for those who may see it
    character: int | None = None  # on whose card it stands
    short: str = ""  # for that card, which has the name already
    growth: Growth | None = None  # if the card draws the skill in its place


class Farewell(NamedTuple):
    text: str
    entry: int
    cause: str
    last_words: str

    @property
    def with_cause(self) -> str:
        return f"{self.text} ({self.cause})" if self.cause else self.text

    @property
    def in_full(self) -> str:
        quoted = _("Last words: “{words}”").format(words=self.last_words)
        return f"{self.with_cause}. {quoted}" if self.last_words else self.with_cause


class Section(NamedTuple):
    heading: str
    items: list[Item]


def section(heading: str, items: Iterable[Item]) -> list[Section]:
    """A heading with nothing under it is left out."""
    return [Section(heading, found)] if (found := list(items)) else []
