"""Who gets what of a reward (B9)."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.language import gettext as _
from rules.refusal import Refusal

HALVES = {"full": 2, "half": 1, "none": 0}
HIGHEST_BONUS = 100


class Claim(NamedTuple):
    share: str = "full"
    bonus: int = 0  # on XP, in per cent


class Portion(NamedTuple):
    xp: int
    coin: int


def portions(claims: Sequence[Claim], xp: int, coin: int, *, split: bool) -> list[Portion]:
    """One for each claim. Shares count only in a split, and a bonus always."""

    def parts(amount: int) -> list[int]:
        return divide(amount, [each.share for each in claims]) if split else [amount] * len(claims)

    return [
        Portion(own_xp + own_xp * claim.bonus // 100, own_coin)
        for claim, own_xp, own_coin in zip(claims, parts(xp), parts(coin), strict=True)
    ]


def divide(amount: int, shares: Sequence[str]) -> list[int]:
    """What is left over goes to the largest fractions, and between equals to the first."""
    total = sum(HALVES[share] for share in shares)
    if not total:
        raise Refusal(_("Nobody who is ticked takes a share. Give one of them a share."), "B9")
    exact = [divmod(amount * HALVES[share], total) for share in shares]
    left_over = amount - sum(whole for whole, _fraction in exact)
    lucky = sorted(range(len(shares)), key=lambda place: -exact[place][1])[:left_over]
    return [whole + (place in lucky) for place, (whole, _fraction) in enumerate(exact)]
