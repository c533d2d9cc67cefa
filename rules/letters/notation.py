"""Reading a skill as people write it: NOVICE+VER, Novice (ver), d8+3."""

import re
from typing import TYPE_CHECKING

from rules.dice import as_stored, as_written
from rules.ladder import capitals
from rules.language import gettext as _
from rules.names import bare
from rules.refusal import Refusal

if TYPE_CHECKING:
    from rules.letters import Letters

UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def parse(rules: "Letters", text: str) -> int:
    rating, *rest = re.sub(r"[-+()\[\],:/]", " ", capitals(text)).split() or [""]
    value, written = _start_of(rules, rating, text), "".join(rest)
    word = rules.next_word(value)
    if not written:
        return value
    for count in range(max(len(word), 1)):
        start = "".join(word[:count])
        if written in (str(count), start) or _is_unaccented(written, start):
            return value + count
    if not word:
        message = _("{rating} is the top rating, so no letters follow it.")
        raise Refusal(message.format(rating=rules.grade(value)), "L3")
    raise Refusal(
        _(
            "“{written}” does not spell the start of {next}, the rating after {rating}. "
            "Write up to {most} of its letters, like {example}."
        ).format(
            written=written,
            next="".join(word),
            rating=rules.grade(value),
            most=len(word) - 1,
            example=rules.label(value + len(word) // 2),
        ),
        "L3",
    )


def _start_of(rules: "Letters", rating: str, text: str) -> int:
    rungs = list(zip(rules.grades, rules.ladder, strict=True))
    found = [
        value
        for value, rung in rungs
        if rating.casefold() == rung.word.casefold()
        or as_stored(rating) in (str(rung.dice), f"1{rung.dice}")
    ]
    if len(found) > 1:
        message = _("More than one rating rolls {dice}. Write the word.")
        raise Refusal(message.format(dice=as_written(as_stored(rating))), "L7")
    found = found or [value for value, rung in rungs if _is_unaccented(rating, rung.word)]
    if len(found) != 1:
        message = _("“{text}” is not a rating. Use one of {words}.")
        words = ", ".join(rung.word for rung in rules.ladder)
        raise Refusal(message.format(text=text.strip()[:40], words=words), "L7")
    return found[0]


def _is_unaccented(typed: str, word: str) -> bool:
    """As TOLPEL and TOELPEL are for TÖLPEL."""
    return typed.casefold() in (bare(word), bare(word.casefold().translate(UMLAUTS)))
