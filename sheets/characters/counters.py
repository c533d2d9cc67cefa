"""HP, XP and coin, as a page shows them."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaign.amounts import LESS, MORE, TOTAL
from campaign.templatetags.common import thousands
from sheets.models import Character, Counter


@dataclass
class Amount:
    character: Character
    name: Counter

    @property
    def label(self) -> str:
        return str(self.name.label)

    @property
    def values(self) -> dict[Counter, int]:
        shown = [self.name, Counter.HP_MAX] if self.name == Counter.HP else [self.name]
        return {each: getattr(self.character, each) for each in shown}

    @property
    def now(self) -> int:
        return self.values[self.name]

    @property
    def full(self) -> int:
        return self.values.get(Counter.HP_MAX, 0)

    @property
    def seen(self) -> str:
        """How a form remembers it."""
        return "/".join(map(str, self.values.values()))

    @property
    def shown(self) -> str:
        return self.seen if self.full else thousands(self.now)

    @property
    def ways(self) -> list[tuple[str, str]]:
        """What a typed number may mean."""
        own = {
            Counter.HP: [(LESS, _("Damage")), (MORE, _("Heal"))],
            Counter.XP: [(MORE, _("Gain")), (LESS, _("Lose"))],
            Counter.COIN: [(LESS, _("Spend")), (MORE, _("Gain"))],
        }
        return [*own[self.name], (TOTAL, _("New total"))]
