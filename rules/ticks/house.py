"""The house rules of Ticks."""

from dataclasses import dataclass

from rules.house import HouseRules, switch
from rules.language import gettext as _
from rules.language import gettext_noop
from rules.refusal import Refusal

HIGHEST = 200


@dataclass(frozen=True)
class TicksHouse(HouseRules):
    tick_die: int = switch(
        "K2", gettext_noop("The die"), dict.fromkeys((100, 20), gettext_noop("d{number}"))
    )
    tick_on: str = switch(
        "K4",
        gettext_noop("A skill is ticked by"),
        {
            "success": gettext_noop("A success with no boon"),
            "extremes": gettext_noop("A critical or a fumble"),
        },
    )
    growth_die: int = switch(
        "K5",
        gettext_noop("A skill grows by"),
        {10: gettext_noop("d{number}"), 6: gettext_noop("d{number}"), 1: gettext_noop("One point")},
    )
    tick_top: int = switch("K5", gettext_noop("Skills stop at"), range(10, HIGHEST + 1), HIGHEST)
    untrained: int = switch("K1", gettext_noop("A skill with no base starts at"), range(51), 1)
    degrees: bool = switch("K2", gettext_noop("Successes can be hard or extreme"), True)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.untrained > (most := min(self.tick_die // 2, self.tick_top)):
            message = _("Here a skill with no base starts at {most} at most. Lower that number.")
            raise Refusal(message.format(most=most), "K1")


ON_A_D20 = TicksHouse(
    tick_die=20, tick_on="extremes", growth_die=1, tick_top=18, untrained=5, degrees=False
)
