"""The words that say what a number in a line of gear is. They are read in every language."""

import re
from functools import cache

from rules.language import any_of, pgettext

LETTER = r"[^\W\d]"
BULLET = r"\s*(?:[-–—*]\s+|[•·◦▪]\s*)?"
UNIT_OF_MEASURE = (
    r"['\"’”′″%°]|in\.|(?:ft|foot|inch(?:es)?|yds?|yards?|miles?|[ckm]?m|met(?:er|re)s?"
    r"|lbs?|pounds?|oz|ounces?|k?g|(?:kilo)?grams?|kilos?|tons?"
    r"|m?l|lit(?:er|re)s?|pints?|quarts?|gal|gallons?|handed)\b"
)
COIN = r"(?:[cesgp]p|gm|mo|po)\b"


def _measures() -> str:
    # Translators: in "50 feet of rope" the number is no count. List the measures of size and time
    # that people type, but no word that is a thing to carry in any language.
    return pgettext("typed words", "feet, hour, hours, minute, minutes, turn, turns, chance")


def _things() -> str:
    # Translators: what is counted, as in "Wand (12 charges)". Give singulars and plurals.
    return pgettext(
        "typed words",
        "use, uses, charge, charges, dose, doses, left, remaining, shot, shots, sip, sips, "
        "arrow, arrows, bolt, bolts, quarrels, stone, stones, pebbles, bullet, bullets, "
        "torches, candles, flasks, vials, potions, spikes, rations, meals, oil, chalk, ammo",
    )


def _hit_points() -> str:
    # Translators: as in "Goblin 5 hp".
    return pgettext("typed words", "hp, hit point, hit points")


def _days() -> str:
    # Translators: these are a count in a line about food, and a spell's duration in any other.
    return pgettext("typed words", "day, days, week, weeks")


def _food() -> str:
    # Translators: what makes a count of "7 days".
    return pgettext("typed words", "ration, rations, food, provisions, supplies, water, feed")


def _links() -> str:
    # Translators: small words that tie a number into a phrase, as in "+1 vs undead".
    return pgettext("typed words", "of, for, from, to, in, per, vs, versus, against, if, when")


def _ratios() -> str:
    # Translators: after these, not even 20/60 or x3 is a count.
    return pgettext("typed words", "range, thrown, crit, critical, HD, CR")


def _figures() -> str:
    # Translators: after these, a bare number is no count, as in "Key to room 12".
    return pgettext(
        "typed words",
        "AC, class, THAC0, DC, ML, MV, move, speed, reach, weight, cost, value, bonus, damage, "
        "level, lvl, room, cell, page, p, no, heals, cures, restores, regains, regenerates, deals",
    )


@cache
def pattern(source: str) -> re.Pattern[str]:
    """A regular expression, in which each of these names stands for any of its words."""
    lists = {
        "MEASURE": _measures,
        "THING": _things,
        "HIT_POINTS": _hit_points,
        "DAYS": _days,
        "FOOD": _food,
        "LINK": _links,
        "RATIO": _ratios,
        "FIGURE": _figures,
    }
    words = {name: rf"{any_of(each)}\b" for name, each in lists.items()}
    words |= {"MEASURE": f"(?:{UNIT_OF_MEASURE}|{words['MEASURE']})", "COIN": COIN}
    return re.compile(re.sub("|".join(words), lambda name: words[name[0]], source), re.IGNORECASE)
