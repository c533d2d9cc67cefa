"""What a roll may be made with besides its modifier: edge, and a degree to reach (K2, K3)."""

from enum import StrEnum, auto
from typing import NamedTuple

from rules.language import gettext as _
from rules.language import ngettext


class Degree(StrEnum):
    CRITICAL = auto()
    EXTREME = auto()
    HARD = auto()
    SUCCESS = auto()
    FAILURE = auto()
    FUMBLE = auto()

    @property
    def label(self) -> str:
        return {
            "critical": _("Critical"),
            "extreme": _("Extreme success"),
            "hard": _("Hard success"),
            "success": _("Success"),
            "failure": _("Failure"),
            "fumble": _("Fumble"),
        }[self]


class Terms(NamedTuple):
    edge: int = 0  # boons, or banes if it is below zero
    needs: Degree | None = None  # anything less is a failure

    @property
    def words(self) -> list[str]:
        boons = ngettext("{count} boon", "{count} boons", abs(self.edge))
        banes = ngettext("{count} bane", "{count} banes", abs(self.edge))
        edge = [(boons if self.edge > 0 else banes).format(count=abs(self.edge))]
        needs = {Degree.HARD: _("hard"), Degree.EXTREME: _("extreme")}
        return edge * bool(self.edge) + [needs[each] for each in needs if each == self.needs]


PLAIN = Terms()


class Options(NamedTuple):
    """What a system's forms offer for a roll."""

    most_modifier: int = 20
    step: int = 1  # of the modifier's buttons
    most_edge: int = 0
    degrees: tuple[Degree, ...] = ()  # that a call may ask for
    check_die: int = 20  # what is rolled under an ability score

    @property
    def edges(self) -> dict[int, str]:
        every = range(self.most_edge, -self.most_edge - 1, -1)
        return {edge: "".join(Terms(edge).words) or _("No boon or bane") for edge in every}

    @property
    def needs(self) -> dict[str, str]:
        return {"": _("Any success")} | {each.value: each.label for each in self.degrees}
