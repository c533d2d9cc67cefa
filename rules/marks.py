"""What a skill gained or lost, and where that left it, in a form that holds no language."""

from dataclasses import dataclass

from rules.language import gettext as _
from rules.language import ngettext
from rules.words import listed

Rank = str | int  # a rating's word, or a number of pips


def named(rank: Rank) -> str:
    """VERSED, or 4 pips."""
    if isinstance(rank, str):
        return rank
    return ngettext("{count} pip", "{count} pips", rank).format(count=rank)


@dataclass(frozen=True)
class Marks:
    """Some letters, or some pips and tallies."""

    letters: str = ""
    pips: int = 0
    tallies: int = 0

    def __str__(self) -> str:
        if self.letters:
            return self.letters
        parts = [named(self.pips)] if self.pips else []
        if count := self.tallies:
            parts.append(ngettext("{count} tally", "{count} tallies", count).format(count=count))
        return listed(parts)

    def gained(self) -> str:
        if self.letters:
            return _("wrote {letters}").format(letters=self.letters)
        # Translators: {marks} is like "2 tallies", or "1 pip and 2 tallies".
        return _("earned {marks}").format(marks=self)

    def lost(self) -> str:
        if self.letters:
            return _("struck out {letters}").format(letters=self.letters)
        # Translators: {marks} is like "2 tallies", or "1 pip and 2 tallies".
        return _("lost {marks}").format(marks=self)
