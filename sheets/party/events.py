from collections import defaultdict

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.words import coins, figure, listed, signed
from sheets.log.events import Event, Who
from sheets.log.wording import Brief, Piece, Words, aside, say, styled
from sheets.models import Counter


class Rewarded(Event):
    kind = "gift"
    label = gettext_lazy("Party reward")
    undone_by = Who.GM
    makes_an_evening = True

    why: str = ""

    def words(self) -> Words:
        sentences = {
            Counter.XP: _("{amount} XP to {names}"),
            Counter.COIN: _("{coins} to {names}"),
        }
        shares = defaultdict(list)
        for change in self.counter_changes(*sentences):
            shares[change.counter, change.by].append(change.name)
        said = "; ".join(
            sentences[counter].format(
                amount=figure(amount), coins=coins(amount), names=listed(names)
            )
            for (counter, amount), names in shares.items()
        )
        party = styled(_("The party"), "name")
        return say(_("{party} was rewarded: {shares}"), party=party, shares=said) + aside(self.why)

    def brief(self) -> Brief | None:
        """What each got or, if that differs, what they got between them."""
        changes = self.counter_changes(Counter.XP, Counter.COIN)
        names, counters = {c.name for c in changes}, dict.fromkeys(c.counter for c in changes)
        is_even = len(changes) == len(names) * len({(c.counter, c.by) for c in changes})
        among = len(names) if is_even else 1
        amounts = [
            Piece(f"{signed(sum(c.by for c in self.counter_changes(each)) // among)} {each.label}")
            for each in counters
        ]
        whose = listed(names) if len(names) == 1 else _("each") if is_even else _("in all")
        return Brief(self.why or str(self.label), amounts, whose)
