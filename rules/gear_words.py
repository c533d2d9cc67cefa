"""The words that say what a number in a line of gear is. They are read in every language."""

import re
from functools import cache

from rules.language import in_each_language, pgettext, split

LETTER = r"[^\W\d]"
BULLET = r"\s*(?:[-–—*]\s+|[•·◦▪]\s*)?"
UNIT_OF_MEASURE = (
    r"['\"’”′″%°]|in\.|(?:ft|foot|inch(?:es)?|yds?|yards?|miles?|[ckm]?m|met(?:er|re)s?"
    r"|lbs?|pounds?|oz|ounces?|k?g|(?:kilo)?grams?|kilos?|tons?"
    r"|m?l|lit(?:er|re)s?|pints?|quarts?|gal|gallons?|handed"
    r"|hrs?|mins?|paces|man|person|dollar|gauge|cal|calib(?:er|re))\b"
)
COIN = r"(?:[cesgp]p|gm|mo|po)\b"


def _word_lists() -> dict[str, str]:
    """By the name that stands for each list in a `pattern`."""
    return {
        # Translators: in "50 feet of rope" the number is no count. List the measures of size and
        # time that people type, but no word that is a thing to carry in any language.
        "MEASURE": pgettext(
            "typed words", "feet, hour, hours, minute, minutes, turn, turns, chance"
        ),
        # Translators: what is counted, as in "Wand (12 charges)". Give singulars and plurals.
        "THING": pgettext(
            "typed words",
            "use, uses, charge, charges, dose, doses, left, remaining, shot, shots, sip, sips, "
            "arrow, arrows, bolt, bolts, quarrels, stone, stones, pebbles, bullet, bullets, "
            "torches, candles, flasks, vials, potions, spikes, rations, meals, oil, chalk, ammo",
        ),
        # Translators: those of the counted things that are given without their bow or quiver.
        "MISSILE": pgettext(
            "typed words",
            "arrow, arrows, bolt, bolts, quarrels, stone, stones, pebbles, bullet, bullets",
        ),
        # Translators: as in "Goblin 5 hp".
        "HIT_POINTS": pgettext("typed words", "hp, hit point, hit points"),
        # Translators: these are a count in a line about food, and a spell's duration in any other.
        "DAYS": pgettext("typed words", "day, days, week, weeks"),
        # Translators: what makes a count of "7 days".
        "FOOD": pgettext("typed words", "ration, rations, food, provisions, supplies, water, feed"),
        # Translators: small words that tie a number into a phrase, as in "+1 vs undead".
        "LINK": pgettext(
            "typed words", "of, for, from, to, in, per, vs, versus, against, if, when"
        ),
        # Translators: after these, not even 20/60 or x3 is a count.
        "RATIO": pgettext("typed words", "range, thrown, crit, critical, HD, CR"),
        # Translators: after these, a bare number is no count, as in "Key to room 12".
        "FIGURE": pgettext(
            "typed words",
            "AC, class, THAC0, DC, ML, MV, move, speed, reach, weight, cost, value, bonus, damage, "
            "level, lvl, room, cell, page, p, no, number, volume, vol, part, chapter, heals, "
            "cures, restores, regains, regenerates, deals",
        ),
    }


@cache
def pattern(source: str) -> re.Pattern[str]:
    """A regular expression, in which each of these names stands for any of its words."""
    languages, words = in_each_language(_word_lists), {}
    for name in languages[0]:
        typed = split(",".join(lists[name] for lists in languages))
        words[name] = rf"(?:{'|'.join(map(re.escape, dict.fromkeys(typed)))})\b"
    words |= {"MEASURE": f"(?:{UNIT_OF_MEASURE}|{words['MEASURE']})", "COIN": COIN}
    return re.compile(re.sub("|".join(words), lambda name: words[name[0]], source), re.IGNORECASE)
