"""What people call the known columns, and write in their cells, in each language."""

import re
import unicodedata
from collections.abc import Collection, Mapping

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
        "name": pgettext("headings", "Name"),
        "player": pgettext("headings", "Player, Player name, Played by"),
        "class_name": pgettext("headings", "Class"),
        "thief": pgettext("headings", "Thief"),
        "slots": pgettext("headings", "Slots"),
        "level": pgettext("headings", "Level, Lvl, Lv, Lev"),
        "xp": pgettext("headings", "XP, Exp, Experience, Experience points"),
        "xp_mark": pgettext("headings", "XP mark, Next level, XP needed, XP for next level"),
        "hp": pgettext("headings", "HP, Hit points, Current HP, HP now"),
        "hp_max": pgettext("headings", "Max HP, HP max, Maximum HP, Full HP, Max hit points"),
        "coin": pgettext("headings", "Coin, Gold, GP, Coins, Money, Gold pieces"),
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
    languages, said = in_each_language(_keys), set(map(bare, headings))
    return max(languages, key=lambda keys: len(said & keys.keys())) | languages[0]


def is_name(heading: str) -> bool:
    said = bare(heading)
    return any(keys.get(said) == "name" for keys in in_each_language(_keys))


def yes() -> str:
    return pgettext("typed words", "yes, y, true, Thief")


def no() -> str:
    return pgettext("typed words", "no, n, false")


def out_of() -> str:
    # Translators: the middle word of "9 of 11".
    return pgettext("typed words", "of")


def totals() -> str:
    return pgettext("typed words", "total, totals, sum")


def statuses() -> dict[Status, str]:
    typed = {
        Status.ACTIVE: pgettext("typed words", "in play, active"),
        Status.RETIRED: pgettext("typed words", "retired"),
        Status.DEAD: pgettext("typed words", "dead"),
    }
    return {status: f"{status.label}, {words}" for status, words in typed.items()}
