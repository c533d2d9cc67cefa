"""What a skill gained or lost, and where that left it, in a form that holds no language."""

from dataclasses import dataclass

from rules.ladder import spell
from rules.language import gettext as _
from rules.language import ngettext
from rules.words import listed

Rank = str | int  # a grade as it is written, or a number of pips


def named(rank: Rank) -> str:
    """VERSED, or 4 pips."""
    if isinstance(rank, str):
        return rank
    return ngettext("{count} pip", "{count} pips", rank).format(count=rank)


@dataclass(frozen=True)
class Marks:
    """Some letters, some pips and tallies, or some points."""

    letters: str = ""
    pips: int = 0
    tallies: int = 0
    points: int = 0

    def __str__(self) -> str:
        if self.letters:
            return self.letters
        if count := self.points:
            return ngettext("{count} point", "{count} points", count).format(count=count)
        parts = [named(self.pips)] if self.pips else []
        if count := self.tallies:
            parts.append(ngettext("{count} tally", "{count} tallies", count).format(count=count))
        return listed(parts)

    def gained(self, word: str = "") -> str:
        """`word` is the one that its letters belong to, if that is known."""
        count = len(spell(self.letters))
        if not count:
            # Translators: {marks} is like "2 tallies", or "1 pip and 2 tallies".
            return _("earned {marks}").format(marks=self)
        if count == 1:
            said = _("wrote {letters} in {word}") if word else _("wrote the letter {letters}")
        elif word:
            said = ngettext(
                "wrote {count} letter of {word}", "wrote {count} letters of {word}", count
            )
        else:
            said = ngettext("wrote {count} letter", "wrote {count} letters", count)
        return said.format(letters=self.letters, count=count, word=word)

    def lost(self, word: str = "") -> str:
        count = len(spell(self.letters))
        if not count:
            # Translators: {marks} is like "2 tallies", or "1 pip and 2 tallies".
            return _("lost {marks}").format(marks=self)
        if count == 1:
            said = _("lost the {letters} of {word}") if word else _("lost the letter {letters}")
        elif word:
            said = ngettext(
                "lost {count} letter of {word}", "lost {count} letters of {word}", count
            )
        else:
            said = ngettext("lost {count} letter", "lost {count} letters", count)
        return said.format(letters=self.letters, count=count, word=word)
