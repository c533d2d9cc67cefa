from typing import NamedTuple

NO_END = 2**31 - 1  # past any entry's number


class Period(NamedTuple):
    """A game session's entries, by number. The downtime after it runs to `until`."""

    first: int
    last: int
    until: int


ALWAYS = Period(0, NO_END, NO_END)
