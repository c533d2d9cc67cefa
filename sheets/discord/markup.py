"""Fitting plain sentences into one post, in Discord's Markdown."""

import re
from enum import IntEnum, auto
from typing import NamedTuple

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.words import figure

LONGEST_POST = 2000
LONGEST_SENTENCE = 500
ROOM_FOR_COUNTS = 300
# Styles, mentions and masked links; the colon of a link or an emoji; an invitation's slash;
# and what would begin a heading, a quotation or a list.
SPECIAL = re.compile(r"[\\*_~`|<\[\]@]|:(?=\S)|(?<=[a-zA-Z])/|^[#>+-]")
NUMBERED = re.compile(r"^(\d+)\.")


class Weight(IntEnum):
    """What is kept first when there is no room for everything."""

    DEATH = auto()
    CORRECTION = auto()
    REQUEST = auto()
    HEADING = auto()
    HIGHLIGHT = auto()
    LEVEL = auto()
    RATING = auto()
    ROLL = auto()


STYLES = {Weight.ROLL: "{}", Weight.CORRECTION: "{}", Weight.REQUEST: "{}"}
STYLES |= {Weight.HIGHLIGHT: "- {}", Weight.HEADING: "### {}"}


class Item(NamedTuple):
    number: int  # of the entry at which it happened
    weight: Weight
    text: str

    def __str__(self) -> str:
        return STYLES.get(self.weight, "**{}**").format(escape(self.text))


def escape(text: str) -> str:
    line = Truncator(" ".join(text.split())).chars(LONGEST_SENTENCE)[: LONGEST_SENTENCE + 1]
    return NUMBERED.sub(r"\1\\.", SPECIAL.sub(r"\\\g<0>", line))


def post_of(items: list[Item]) -> str:
    whole = "\n".join(map(str, items))
    return whole if _length(whole) <= LONGEST_POST else _summed_up(items)


def _summed_up(items: list[Item]) -> str:
    """The weightiest and then the newest, told in order. Rolls are only counted."""
    news = [item for item in items if item.weight != Weight.ROLL]
    room, kept = LONGEST_POST - ROOM_FOR_COUNTS, []
    for index in sorted(range(len(news)), key=lambda i: (news[i].weight, -news[i].number)):
        room -= _length(str(news[index])) + 1
        if room < 0:
            break
        kept.append(index)
    said = [_("A lot has happened. In short:"), *(str(news[index]) for index in sorted(kept))]
    if more := len(news) - len(kept):
        sentence = ngettext(
            "{count} more piece of news is in Skillbook’s history.",
            "{count} more pieces of news are in Skillbook’s history.",
            more,
        )
        said.append(sentence.format(count=figure(more)))
    if rolls := len(items) - len(news):
        sentence = ngettext("{count} roll was made.", "{count} rolls were made.", rolls)
        said.append(sentence.format(count=figure(rolls)))
    return "\n".join(said)


def _length(text: str) -> int:
    """An emoji counts twice, which is the stricter way to read Discord's limit."""
    return len(text.encode("utf-16-le")) // 2
