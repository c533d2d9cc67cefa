"""Ratings with words and dice of their own, lowest first (L7). The house rules hold them."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from rules.dice import Dice
from rules.language import gettext as _
from rules.language import pgettext, split
from rules.names import tidy
from rules.refusal import Refusal

SHORTEST, LONGEST = 3, 12


def spell(word: str) -> list[str]:
    """The letters of a word, each with the accents or vowel signs that belong to it."""
    letters: list[str] = []
    for character in word:
        if letters and unicodedata.category(character).startswith("M"):
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def capitals(word: str) -> str:
    """Upper case, letter for letter: ß must not become two."""
    return "".join(c.upper() if len(c.upper()) == 1 else c for c in tidy(word))


def rating_word(text: str) -> str:
    word = capitals(text[: 20 * LONGEST])
    letters = spell(word)
    if not (SHORTEST <= len(letters) <= LONGEST and all(each[0].isalpha() for each in letters)):
        message = _("A rating is a word of {least} to {most} letters, and “{word}” is not.")
        raise Refusal(message.format(least=SHORTEST, most=LONGEST, word=word[:40]), "L7")
    return word


@dataclass(frozen=True)
class Rung:
    word: str
    dice: Dice

    @property
    def cost(self) -> int:
        """In letters."""
        return len(spell(self.word))


def build_ladder(rungs: Iterable[Iterable[str]]) -> tuple[Rung, ...]:
    ladder = tuple(Rung(rating_word(word), Dice.parse(dice)) for word, dice in rungs)
    if len({rung.word for rung in ladder}) < len(ladder):
        raise Refusal(_("Two ratings have the same word. Give each its own."), "L7")
    return ladder


LADDERS = {
    name: build_ladder(rung.split() for rung in rungs.split(","))
    for name, rungs in {
        "standard": "UNABLE d4, ROOKIE d6, NOVICE d8, VERSED d10, EXPERT d12, MASTER 2d6,"
        "LEGEND 3d6",
        "long": "UNABLE d4, ROOKIE d6, TAUGHT d7, NOVICE d8, TESTED d9, ADROIT d10, VERSED d12,"
        "EXPERT d16, MENTOR d20, MASTER 2d6, LEGEND 3d6, SAVANT 4d6",
    }.items()
}


def own_rungs(ladder: str) -> tuple[Rung, ...]:
    """What a campaign made in the reader's language stores. Nothing, if that is as printed."""
    # Translators: the long ladder, lowest first, whose words the short one shares. Players spell
    # them letter by letter, so choose twelve that are fun, and of six letters to keep the pace.
    words = pgettext(
        "ratings",
        "UNABLE, ROOKIE, TAUGHT, NOVICE, TESTED, ADROIT, VERSED, EXPERT, MENTOR, MASTER, LEGEND, "
        "SAVANT",
    )
    own = dict(zip((rung.word for rung in LADDERS["long"]), split(words), strict=True))
    rungs = build_ladder((own[rung.word], str(rung.dice)) for rung in LADDERS[ladder])
    return () if rungs == LADDERS[ladder] else rungs
