"""The named sets of rules that a new campaign can start from."""

from typing import NamedTuple

from rules.house import HouseRules
from rules.ladder import own_rungs
from rules.language import gettext as _
from rules.letters import Letters
from rules.pips import Pips
from rules.system import System

IN_SIX = HouseRules(
    pip_die=6,
    tallies=False,
    first_level_pips=0,
    level_pips=0,
    scoundrel="specialist",
    double_twelve=True,
)


class Starter(NamedTuple):
    title: str
    summary: str
    rules: System


def starters() -> dict[str, Starter]:
    """By the key that a form posts. A system's own name is that system as it is printed."""
    return {
        "letters": Starter(
            _("Letters"),
            _("Spell the next rating, one lucky roll at a time."),
            Letters(HouseRules(rungs=own_rungs("standard"))),
        ),
        "pips": Starter(
            _("Pips"), _("Natural 1s fill a row of twelve circles."), Pips(HouseRules())
        ),
        "six": Starter(
            _("Skills in six"),
            _("Everyone has 1 in 6. Only a specialist places pips, and use earns nothing."),
            Pips(IN_SIX),
        ),
    }
