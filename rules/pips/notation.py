"""Reading a skill as people write it: 4, 4+2, 4/12, 2 in 6."""

import re
from typing import TYPE_CHECKING

from rules.language import any_of, pgettext
from rules.language import gettext as _
from rules.refusal import Refusal

if TYPE_CHECKING:
    from rules.pips import Pips


def _out_of() -> str:
    # Translators: the middle word of "2 in 6". List as many as you like.
    return pgettext("typed words", "in")


def parse(rules: "Pips", text: str) -> int:
    shown, base, most = text.strip()[:40], rules.house.base_pips, rules.circles
    written = (
        rf"(?P<pips>\d{{1,2}})(?:[.,]0+)?(?:\s*(?:/|-?{any_of(_out_of)}-?)\s*(?P<die>\d{{1,2}}))?"
        r"(?:\s*\+\s*(?P<tallies>\d{1,2}))?"
    )
    if not (match := re.fullmatch(written, text.strip().lower())):
        message = _("“{text}” is not a number of pips. {advice}")
        raise Refusal(message.format(text=shown, advice=rules.phrases.how_to_write), "P2")
    pips, tallies = int(match["pips"]), int(match["tallies"] or 0)
    if int(match["die"] or most) != most:
        message = _("“{text}” is for another die: this table rolls a d{die}. Write just the pips.")
        raise Refusal(message.format(text=shown, die=most), "P1")
    if not base <= pips <= most:
        message = _("A skill here has from {base} to {most} pips, not {pips}.")
        raise Refusal(message.format(base=base, most=most, pips=pips), "P2")
    if tallies >= rules.per_pip:
        message = _("Tally number {number} becomes a pip, so write {most} at most after the +.")
        raise Refusal(message.format(number=rules.per_pip, most=rules.per_pip - 1), "P3")
    if tallies and pips == most:
        message = _("A skill at {most} pips has no tallies. Write {most}.")
        raise Refusal(message.format(most=most), "P3")
    return rules.per_pip * (pips - base) + tallies
