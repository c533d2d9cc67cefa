from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaign.access import require_gm
from campaign.writing.writes import Write, action
from rules.refusal import Refusal
from rules.shares import Claim, Portion, portions
from sheets.log.ledger import Ledger
from sheets.models import Character, Counter, Entry
from sheets.party.events import Rewarded


@action
def reward(
    write: Write,
    characters: Sequence[Character],
    *,
    xp: int = 0,
    coin: int = 0,
    split: bool = False,
    why: str = "",
    claims: Sequence[Claim] = (),
) -> Entry:
    """Give XP and coin to each, or split them (B9).

    `claims` has one for each character, who keeps it for next time. Without, all are equal.
    """
    require_gm(write.seat)
    given = work_out(claims or [Claim()] * len(characters), xp, coin, split=split)
    for character, claim in zip(characters, claims, strict=False):
        if claim != (character.share, character.xp_bonus):
            character.share, character.xp_bonus = claim
            character.save(update_fields=["share", "xp_bonus"])
    ledger = Ledger(write)
    for counter in (Counter.XP, Counter.COIN):
        for character, portion in zip(characters, given, strict=True):
            ledger.add(character, counter, getattr(portion, counter))
    return ledger.log(Rewarded(why=why))


def work_out(claims: Sequence[Claim], xp: int, coin: int, *, split: bool) -> list[Portion]:
    if not (claims and (xp or coin)):
        raise Refusal(_("Type an amount, and tick who gets it."))
    return portions(claims, xp, coin, split=split)
