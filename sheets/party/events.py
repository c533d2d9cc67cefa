from collections import defaultdict

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.words import coins, figure, listed
from sheets.log.events import Event, Who
from sheets.log.wording import Brief, Words, aside, say, styled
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
        """Only if everybody got the same."""
        changes = self.counter_changes(Counter.XP, Counter.COIN)
        each = list(dict.fromkeys(change.brief() for change in changes))
        names, counters = dict.fromkeys(c.name for c in changes), {c.counter for c in changes}
        if len(each) > len(counters) or len(changes) < len(names) * len(counters):
            return None
        return Brief(self.why or str(self.label), each, listed(names))
