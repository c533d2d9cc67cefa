"""The one reader of whole numbers, as people type them in a form or a spreadsheet's cell."""

import re

from rules.language import any_of, pgettext
from rules.language import gettext as _
from rules.refusal import Refusal

LONGEST = 40
SIGNS = str.maketrans("−–—‒‐‑﹣－＋", "--------+")
GROUPED = r"(?!0)\d{1,3}(?P<by>[ ,.'’٬])\d{3}(?:(?P=by)\d{3})*"
MONEY = "[$£€]"
TERM = rf"(?P<digits>{GROUPED}|\d+)(?:[.,]0{{0,2}})?"


def read_number(text: str, *, in_cell: bool = False) -> int:
    """Takes 1,000, 2 840, +30 gp, $5 and 300+150, in any script's digits.

    A cell was not typed for Skillbook, so there 1.000 may be a fraction and 3-5 a date or a range.
    """
    if len(text) > LONGEST:
        raise Refusal(_("That is too long for a number. Type just the number."))
    shown = " ".join(text.split())
    plain = shown.translate(SIGNS).lower()
    terms = re.findall(r"([-+])([^-+]*)", plain if is_change(plain) else f"+{plain}")
    units = any_of(_units).lower()
    amount = f"(?:{MONEY} ?)?{TERM}(?: ?(?:{units}|{MONEY}))?"
    matches = [re.fullmatch(amount, term.strip()) for _sign, term in terms]
    if in_cell and re.search(r"(?<![\d.,])\d{1,3}\.\d{3}(?![\d.,])", plain):
        message = _(
            "The point in “{text}” could mark thousands or a fraction. "
            "Write a whole number without it, like {example}."
        )
        raise Refusal(message.format(text=shown, example=plain.replace(".", "")))
    if in_cell and any(sign == "-" for sign, _term in terms[1:]):
        message = _("“{text}” could be a date, a range or a sum. Write one whole number.")
        raise Refusal(message.format(text=shown))
    if not all(matches):
        if re.fullmatch(r"[-+\d ]*\d[.,٫]\d[-+\d.,٫ ]*", plain):
            message = _(
                "“{text}” could be a fraction, or thousands with digits missing. "
                "Type a whole number."
            )
        else:
            message = _("“{text}” is not a number. Type one like 3, -2 or 1,000.")
        raise Refusal(message.format(text=shown))
    return sum(
        int(sign + re.sub(r"\D", "", match["digits"]))
        for (sign, _term), match in zip(terms, matches, strict=True)
        if match
    )


def _units() -> str:
    # Translators: what people type after an amount. List as many as you like.
    return pgettext("typed words", "XP, GP, HP, coin, coins, gold")


def is_change(text: str) -> bool:
    """Whether it starts with a sign, as -3 and +250 do."""
    return text.lstrip()[:1].translate(SIGNS) in ("+", "-")


def out_of() -> str:
    # Translators: the middle word of "9 of 11".
    return pgettext("typed words", "of")


def split_out_of(text: str) -> list[str]:
    """The two numbers of 9/11 or 9 of 11, or the one that stands alone, still unread."""
    return re.split(f"/|{any_of(out_of)}", text.lower(), maxsplit=1)
