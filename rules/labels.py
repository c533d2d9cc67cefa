"""Finds unsupported notation, such as the ! of 2d6!, so that it is not read as a label (D1)."""

import re

from rules.language import any_of, pgettext

# One character for one, so that a match has the same position in what was typed.
SIGNS = str.maketrans("−–－＋×\u00a0\t", "---+*  ")
AROUND = " ,;:-"  # what parts a label from its dice
SIGN = r"""[^\w\s()\[\],;:.'"“”„‘’«»、。，：]"""  # any mark but the punctuation of words

BEFORE = re.compile(
    rf"""(?: {SIGN} | [)\]] | \d[,.]? ) (?=\(?$)    # 3#d20, 2(d6+1), 1,5d6
    | (?: [+*/=<>≥≤] | ^- ) (?=\s\(?$)              # STR + d20
    | (?: \d\s?x | ^x\s?\d+ ) (?=\s?\(?$)           # 2 x d6, x3 d6
    """,
    re.VERBOSE | re.IGNORECASE,
)
AFTER = re.compile(
    rf"""^(?: {SIGN} | [(\[] )                      # 2d6!
    | ^[\s,;:]* (?: [+*/] | -(?!\s+\D) | x\s*$      # d20 + STR
        | (?!\#){SIGN}\s*\d+                        # d6 ÷ 2
        | [kd][hl]\d*\b | (?-i:[kr])\d+\b )         # 4d6 kh3
    | [<>=≥≤]                                       # d20 = 13
    | (?<!\w)[x*]\s?\d+ | \s[-+]\s\d+ | \)[-+/]\d+  # 3d6 gp x10, 2d6 fire + 3
    """,
    re.VERBOSE | re.IGNORECASE,
)
NO_WORDS = re.compile(r"(?! ?#\d)[\d -@\[-`{-~]+")  # only digits and signs


def stray(before: str, *after: str) -> str:
    """The first thing beside the dice that would change the roll, if there is one."""
    for pattern, side in (BEFORE, before), *((AFTER, each) for each in after):
        plain = side.translate(SIGNS)
        found = pattern.search(plain) or (plain.strip(f"{AROUND}.") and NO_WORDS.fullmatch(plain))
        if found:
            return side[found.start() : found.end()].strip()
    return ""


def starts_with_advantage(text: str) -> bool:
    return bool(re.match(rf"[\s,;:()\[–—-]*{any_of(_advantage)}(?![\w-])", text, re.IGNORECASE))


def _advantage() -> str:
    # Translators: what people type after dice to keep only some of them, as in "d20 adv".
    # Such a roll is refused, so list no word that is also a thing to roll for.
    return pgettext(
        "typed words",
        "adv, dis, disadv, advantage, disadvantage, with advantage, with disadvantage, "
        "keep highest, keep lowest, drop highest, drop lowest",
    )
