"""The skill systems, by the name that a campaign stores. No other module lists them."""

from collections.abc import Mapping
from typing import Any

from rules.house import HouseRules
from rules.language import gettext as _
from rules.letters import Letters
from rules.pips import Pips
from rules.refusal import Refusal
from rules.system import Starter, System
from rules.ticks import Ticks

SYSTEMS: dict[str, type[System]] = {each.name: each for each in (Letters, Pips, Ticks)}
# The house rules that declare each switch. No two systems give a switch the same name.
SWITCHES: dict[str, type[HouseRules]] = {
    name: type(each.house) for each in SYSTEMS.values() for name in each.house.switches()
}
STORED = {name for each in SYSTEMS.values() for name in each.house.to_json()}


def rules_of(name: str, stored: Mapping[str, Any]) -> System:
    """A system, with its house rules as a campaign stores them."""
    if unknown := set(stored) - STORED:
        raise Refusal(_("There is no house rule called {name}.").format(name=min(unknown)))
    system = SYSTEMS[name]
    return system(system.house.from_json(stored))


def every_switch(stored: Mapping[str, Any]) -> dict[str, Any]:
    """Of all the systems, as a campaign file holds them. One that cannot be read is refused."""
    houses = (rules_of(name, stored).house.to_json() for name in SYSTEMS)
    return {name: setting for house in houses for name, setting in house.items()}


def starters() -> dict[str, Starter]:
    return {key: card for each in SYSTEMS.values() for key, card in each.starters().items()}
