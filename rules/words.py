"""Putting numbers and lists into words."""

from collections.abc import Iterable
from typing import SupportsFloat

from rules.language import gettext as _
from rules.language import ngettext, separators


def figure(number: float, places: int = 0) -> str:
    """With the reader's separators: 2,840.5 or 2.840,5. `read_number` takes a whole one back."""
    between, point = separators()
    nudged = number + 1e-9  # so that a half goes up, as it does on a page
    return f"{nudged:,.{places}f}".translate({ord(","): between, ord("."): point})


def coins(count: int) -> str:
    # Translators: this is what {coins} stands for in other messages.
    return ngettext("{count} coin", "{count} coin", count).format(count=figure(count))


def signed(number: int) -> str:
    return f"{'−' if number < 0 else '+'}{figure(abs(number))}"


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
        number = f"<{figure(least, places)}"
    elif 100 - least < exact < 100:
        number = f">{figure(100 - least, places)}"
    else:
        number = figure(exact, places)
    return _("{number}%").format(number=number)
