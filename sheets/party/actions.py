from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaign.access import require_gm
from campaign.writes import Write, action
from rules.refusal import Refusal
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
) -> Entry:
    """Give XP and coin to each, or split them. What does not divide goes to the first in line."""
    require_gm(write.seat)
    ledger = Ledger(write)
    for counter, amount in {Counter.XP: xp, Counter.COIN: coin}.items():
        for position, character in enumerate(characters):
            share, left_over = divmod(amount, len(characters)) if split else (amount, 0)
            ledger.add(character, counter, share + (position < left_over))
    if not ledger.effects:
        raise Refusal(_("Type some XP or coin, and tick who gets it."))
    return ledger.log(Rewarded())
