"""Putting numbers and lists into words."""

from collections.abc import Iterable
from typing import SupportsFloat

from rules.language import gettext as _


def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−")


def listed(words: Iterable[str]) -> str:
    *others, last = [*words] or [""]
    if not others:
        return last
    # Translators: between the items of a list, but for the last two.
    comma = _(", ")
    return _("{others} and {last}").format(others=comma.join(others), last=last)


def percent(chance: SupportsFloat, places: int = 0) -> str:
    """A chance as a percentage that never rounds to certain or impossible."""
    exact, least = float(chance) * 100, 10.0**-places
    if 0 < exact < least:
        return f"<{least:.{places}f}%"
    if 100 - least < exact < 100:
        return f">{100 - least:.{places}f}%"
    return f"{exact:.{places}f}%"
