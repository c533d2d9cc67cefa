"""What the dice decide of a new character, in any system."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from random import Random

from rules.abilities import ABILITIES, modifier
from rules.language import gettext as _
from rules.language import pgettext, split
from rules.names import fold


@dataclass(frozen=True)
class Stranger:
    name: str
    scores: dict[str, int]
    hp: int
    coin: int
    background: str
    trade: str  # the skill that goes with the background


def roll_stranger(
    random: Random, taken: Iterable[str], abilities: Iterable[str] = ABILITIES
) -> Stranger:
    """There are more names than a campaign has room for characters, so one is always free."""

    def roll(count: int) -> int:
        return sum(random.randint(1, 6) for _die in range(count))

    scores = {ability: roll(3) for ability in abilities}
    hp, coin = max(roll(1) + modifier(scores["CON"]), 1), roll(3) * 10
    background, trade = random.choice(_pasts())
    names = stranger_names()
    random.shuffle(names)
    used = set(map(fold, taken))
    name = next(name for name in names if fold(name) not in used)
    return Stranger(name, scores, hp, coin, background, trade)


def stranger_names() -> list[str]:
    # Translators: thirty or more that suit an adventurer in your language.
    given = pgettext(
        "given names",
        "Aldith, Ansel, Bertram, Brisa, Cade, Corvin, Dagny, Edda, Emeric, Fenna, Garrick, Hawise, "
        "Idris, Ilse, Joss, Kestrel, Lorcan, Maud, Nessa, Odo, Perrin, Quill, Rohese, Sabine, Tam, "
        "Ulla, Vesna, Wystan, Yara, Zoran",
    )
    # Translators: twenty or more.
    family = pgettext(
        "family names",
        "Applegarth, Blackwater, Crake, Dunnock, Elderby, Fallow, Gorse, Harrow, Ironside, Larkin, "
        "Marl, Nettle, Oakes, Pellam, Rook, Sedge, Thorne, Underhay, Vetch, Winterbourne",
    )
    return [" ".join(pair) for pair in product(split(given), split(family))]


def _pasts() -> list[tuple[str, str]]:
    return [
        (_("Once a sailor"), _("Sailing")),
        (_("Once a poacher"), _("Tracking")),
        (_("Once a cook"), _("Cooking")),
        (_("Once a smith"), _("Smithing")),
        (_("Once a pedlar"), _("Haggling")),
        (_("Once a scribe"), _("Languages")),
        (_("Once a herbalist"), _("Healing")),
        (_("Once a miner"), _("Mining")),
        (_("Once a carter"), _("Animal Handling")),
        (_("Once a minstrel"), _("Music")),
        (_("Once a mason"), _("Stonework")),
        (_("Once a brewer"), _("Brewing")),
    ]
