"""The skill systems, by the name that a campaign stores."""

from rules.letters import Letters
from rules.pips import Pips
from rules.system import System

SYSTEMS: dict[str, type[System]] = {Letters.name: Letters, Pips.name: Pips}
