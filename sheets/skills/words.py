"""Ratings as words to draw, a letter to a box. A system without words has none."""

from collections.abc import Container

from rules.system import System

Word = list[tuple[str, str]]  # each letter, and its class in the stylesheet


def word(rules: System, start: int, value: int, new: Container[int] = ()) -> Word:
    """The one that is spelled from `start` on, for a skill that stands at `value`."""
    return [
        (letter, "" if at >= value else "on new" if at in new else "on")
        for at, letter in enumerate(rules.next_word(start), start)
    ]


def finished(rules: System, value: int) -> Word:
    """The word of the rating that a skill has earned."""
    return word(rules, rules.grade_start(rules.grade_reached(value) - 1), value)


def changed(rules: System, before: int, after: int) -> list[Word]:
    """The words in which letters were written or struck out, or else the one being spelled."""
    low, high = sorted((before, after))
    starts = dict.fromkeys(rules.grade_start(at) for at in range(low, max(high, low + 1)))
    moved = "on new" if after > before else "gone"
    return [
        [
            (letter, "on" if at < low else moved if at < high else "")
            for at, letter in enumerate(letters, start)
        ]
        for start in starts
        if (letters := rules.next_word(start))
    ]
