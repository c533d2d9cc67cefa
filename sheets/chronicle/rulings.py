"""The house rules as they were, so that changing one rewrites nothing that is over (B8)."""

from functools import cached_property

from campaign.models import Campaign
from rules.house import Setting
from rules.system import System
from sheets.house_rules.events import RulesChanged
from sheets.log.events import event_of


class Rulings:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    @cached_property
    def _changes(self) -> list[tuple[int, str, Setting]]:
        """Each switch that was changed, with what it was before, the latest first."""
        entries = sorted(self.campaign.entries.of(RulesChanged), key=lambda entry: -entry.number)
        switches = self.campaign.rules.house.switches()
        return [
            (entry.number, name, was)
            for entry in entries
            if isinstance(event := event_of(entry), RulesChanged)
            for name, was, _now in event.switches
            if name in switches
        ]

    def at(self, entry: int) -> System:
        """The ratings have today's words, as the skills have today's names."""
        then = {name: was for number, name, was in self._changes if number > entry}
        return self.campaign.rules.with_house(**then) if then else self.campaign.rules
