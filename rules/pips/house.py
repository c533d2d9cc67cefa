"""The house rules of Pips."""

from dataclasses import dataclass

from rules.house import HouseRules, Setting, switch
from rules.language import gettext as _
from rules.language import gettext_noop
from rules.marks import named
from rules.refusal import Refusal


@dataclass(frozen=True)
class PipsHouse(HouseRules):
    pip_die: int = switch(
        "P1",
        gettext_noop("The die"),
        dict.fromkeys((4, 6, 8, 10, 12, 20), gettext_noop("d{number}")),
        12,
    )
    base_pips: int = switch("P2", gettext_noop("Every skill starts with"), range(1, 11))
    tallies: bool = switch("P3", gettext_noop("A natural 1 earns a tally"), True)
    tallies_per_pip: int = switch("P3", gettext_noop("Tallies to a pip"), range(1, 11), 5)
    first_level_pips: int = switch("P5", gettext_noop("Pips at level 1"), range(11), 3)
    level_pips: int = switch("P5", gettext_noop("Pips at each later level"), range(11), 2)
    double_twelve: bool = switch("P4", gettext_noop("Two {die}s in a row always fail"), False)
    scoundrel: str = switch(
        "P6",
        gettext_noop("A Scoundrel’s slot buys"),
        {
            "extra": gettext_noop("One more pip at every level"),
            "fixed": gettext_noop("A skill that grows with each level"),
            "head_start": gettext_noop("A skill with a head start"),
            "specialist": gettext_noop("Four more pips, then two a level"),
        },
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if 2 * self.base_pips > self.pip_die:
            message = _("On a d{die}, a skill starts with {most} pips at most. Lower the base.")
            raise Refusal(message.format(die=self.pip_die, most=self.pip_die // 2), "P2")

    @property
    def numbers(self) -> dict[str, int]:
        return {"die": self.pip_die}

    def worded(self, name: str, setting: Setting) -> str:
        return named(setting) if name == "base_pips" else super().worded(name, setting)


IN_SIX = PipsHouse(
    pip_die=6,
    tallies=False,
    first_level_pips=0,
    level_pips=0,
    scoundrel="specialist",
    double_twelve=True,
)
