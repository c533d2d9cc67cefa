"""What people call the known columns, and write in their cells, in each language."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping

from django.utils.translation import pgettext

from campaign import limits
from rules.abilities import ABILITIES, ability_name
from rules.language import in_each_language, split
from sheets.models import Status


def _headings() -> dict[str, str]:
    """By the column's key."""
    # Translators: each "headings" message lists what a column may be called, as many as you like.
    # The first is the one that Skillbook suggests.
    scores = pgettext(
        "headings", "Strength, Dexterity, Constitution, Intelligence, Wisdom, Charisma"
    )
    return {
        "name": pgettext("headings", "Name, Character, Character name, Char name, PC name"),
        "player": pgettext("headings", "Player, Player name, Played by"),
        "class_name": pgettext("headings", "Class"),
        "thief": pgettext("headings", "Thief"),
        "slots": pgettext("headings", "Slots"),
        "level": pgettext("headings", "Level, Lvl, Lv, Lev"),
        "xp": pgettext("headings", "XP, Exp, Experience, Experience points"),
        "xp_mark": pgettext("headings", "XP mark, Next level, XP needed, XP for next level"),
        "hp": pgettext("headings", "HP, Hit points, Current HP, HP now"),
        "hp_max": pgettext("headings", "Max HP, HP max, Maximum HP, Full HP, Max hit points"),
        "coin": pgettext("headings", "Coin, Gold, GP, Coins, Money, Cash, Gold pieces, Gold (gp)"),
        "background": pgettext("headings", "Background"),
        "guild": pgettext("headings", "Guild"),
        "status": pgettext("headings", "Status"),
        "gear": pgettext("headings", "Gear, Equipment, Inventory"),
        "notes": pgettext("headings", "Notes"),
    } | {
        key: f"{ability_name(key)}, {score}"
        for key, score in zip(ABILITIES, split(scores), strict=True)
    }


def heading_for(key: str) -> str:
    """In the reader's language. A download always has the English one."""
    return split(_headings()[key])[0]


def name_headings() -> str:
    return _headings()["name"]


def bare(heading: str) -> str:
    """Without capitals, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", heading[: limits.NAME].casefold())
    return " ".join(re.findall(r"\w+", re.sub("[\u0300-\u036f]", "", letters)))


def _keys() -> dict[str, str]:
    return {bare(each): key for key, headings in _headings().items() for each in split(headings)}


def keys_for(headings: Collection[str]) -> Mapping[str, str]:
    """The columns' keys by their bare headings, in English and the language that most are in.

    One language at a time, or an English party's skill Force would be the French for STR.
    """
    languages = in_each_language(_keys)
    return languages[_language_of(headings)] | languages[0]


def words_for(headings: Collection[str], words: Callable[[], str]) -> set[str]:
    """The bare words of a list, likewise: DJ is the GM in Spanish, and a nickname in English."""
    lists = in_each_language(words)
    return {bare(word) for at in (0, _language_of(headings)) for word in split(lists[at])}


def _language_of(headings: Collection[str]) -> int:
    said = set(map(bare, headings))
    counts = [len(said & keys.keys()) for keys in in_each_language(_keys)]
    return counts.index(max(counts))


def is_name(heading: str) -> bool:
    said = bare(heading)
    return any(keys.get(said) == "name" for keys in in_each_language(_keys))


def old_school_headings() -> dict[str, str]:
    """The names of the old-school fields, by other bare headings for them."""
    others = {
        pgettext("armour class", "AC"): pgettext("headings", "Armour class, Armor class, AC [AAC]"),
        pgettext("movement rate", "Move"): pgettext("headings", "Movement, Movement rate, MV"),
        pgettext("saving throw", "Death"): pgettext("headings", "Death/Poison, Death ray"),
        pgettext("saving throw", "Wands"): pgettext("headings", "Wand, Magic wands"),
        pgettext("saving throw", "Paralysis"): pgettext("headings", "Paralysis/Petrify, Paralyze"),
        pgettext("saving throw", "Breath"): pgettext("headings", "Dragon breath, Breath attacks"),
        pgettext("saving throw", "Spells"): pgettext("headings", "Spells/Rods/Staves"),
    }
    # Translators: what may stand before the name of a saving throw.
    leads = ["", *split(pgettext("headings", "Save, Save vs, vs"))]
    return {
        bare(f"{lead} {heading}"): name
        for name, headings in others.items()
        for heading in (name, *split(headings))
        for lead in leads
    }


def traits() -> str:
    # Translators: columns that are fields, whatever is in them.
    return pgettext(
        "headings",
        "Alignment, AL, Race, Ancestry, Species, Title, Sex, Gender, Pronouns, Age, Height, "
        "Weight, Deity, THAC0, AAC, Attack bonus, AB, To hit, Damage, HD, Hit dice, Saves, Morale, "
        "Loyalty, Encumbrance, PP, SP, CP, Silver, Copper",
    )


def traits_or_skills() -> str:
    # Translators: columns that are fields, unless they are filled in as skills are.
    return pgettext(
        "headings",
        "Languages, Spells, Religion, Weapon, Weapons, Armour, Armor, Attack, Initiative, "
        "Condition",
    )


def nobody() -> str:
    # Translators: single words that stand under Player for a character who has none.
    return pgettext(
        "typed words", "GM, DM, referee, NPC, retainer, hireling, henchman, nobody, none, TBD"
    )


def yes() -> str:
    return pgettext("typed words", "yes, y, true, Thief")


def no() -> str:
    return pgettext("typed words", "no, n, false")


def totals() -> str:
    return pgettext("typed words", "total, totals, subtotal, sum, average, avg")


def statuses() -> dict[Status, str]:
    typed = {
        Status.ACTIVE: pgettext("typed words", "in play, active, alive"),
        Status.RETIRED: pgettext("typed words", "retired"),
        Status.DEAD: pgettext("typed words", "dead, deceased, RIP, †"),
    }
    return {status: f"{status.label}, {words}" for status, words in typed.items()}
