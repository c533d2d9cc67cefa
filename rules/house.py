"""The switches that a GM sets for one campaign."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

from rules.ladder import LADDERS, Rung, build_ladder
from rules.language import gettext as _
from rules.language import gettext_noop, ngettext
from rules.refusal import Refusal

Setting = bool | int | str


@dataclass(frozen=True)
class Switch:
    """A house rule as the settings page and the rulebook present it."""

    system: str | None
    rule: str
    english_label: str
    english_choices: Mapping[Setting, str]

    @property
    def label(self) -> str:
        return _(self.english_label)

    @property
    def choices(self) -> dict[Setting, str]:
        return {setting: _(label) for setting, label in self.english_choices.items()}


def switch(system: str | None, rule: str, label: str, choices: Mapping[Setting, str] | bool) -> Any:
    """Declare a house rule. The first choice is its default; a bool makes it on or off."""
    if isinstance(choices, bool):
        on, off = gettext_noop("On"), gettext_noop("Off")
        choices = {state: on if state else off for state in (choices, not choices)}
    return field(
        default=next(iter(choices)), metadata={"switch": Switch(system, rule, label, choices)}
    )


@dataclass(frozen=True)
class HouseRules:
    ladder: str = switch(
        "letters",
        "L7",
        gettext_noop("The ladder"),
        {"standard": gettext_noop("Seven ratings"), "long": gettext_noop("Twelve ratings")},
    )
    max_on_attempt: bool = switch(
        "letters", "L4", gettext_noop("A maximum on the attempt also writes a letter"), False
    )
    buy_rolls: bool = switch(
        "letters", "L6", gettext_noop("A Thief may pay 100 XP for one more improvement roll"), False
    )
    thief_extra_skills: int = switch(
        "letters",
        "C3",
        gettext_noop("Extra skills that a Thief starts with"),
        {n: str(n) for n in range(7)},
    )
    ability_skills: str = switch(
        "letters",
        "C4",
        gettext_noop("Ability scores shape starting skills"),
        {
            "off": gettext_noop("Off"),
            "letters": gettext_noop("A letter a point"),
            "ratings": gettext_noop("A rating a point"),
        },
    )
    training_target: int = switch(
        "letters",
        "T4",
        gettext_noop("A student learns on"),
        {5: gettext_noop("5 or more"), 6: gettext_noop("6 or more")},
    )
    training_can_demote: bool = switch(
        "letters", "T5", gettext_noop("Training can cost a rating"), True
    )
    teacher_skill: bool = switch(
        "letters", "T2", gettext_noop("Teachers roll their TEACHER rating"), False
    )
    teacher_failure_closes: bool = switch(
        "letters", "T3", gettext_noop("A teacher who fails cannot try again"), True
    )
    unable_bars_training: bool = switch(
        "letters", "T7", gettext_noop("Dropping to the lowest rating bars training"), True
    )
    base_pips: int = switch(
        "pips",
        "P2",
        gettext_noop("Every skill starts with"),
        {1: gettext_noop("1 pip"), 3: gettext_noop("3 pips"), 6: gettext_noop("6 pips")},
    )
    double_twelve: bool = switch("pips", "P4", gettext_noop("Two 12s in a row always fail"), False)
    scoundrel: str = switch(
        "pips",
        "P6",
        gettext_noop("A Scoundrel’s slot buys"),
        {
            "extra": gettext_noop("One more pip at every level"),
            "fixed": gettext_noop("A skill that grows with each level"),
            "head_start": gettext_noop("A skill with a head start"),
        },
    )
    show_odds: bool = switch(None, "odds", gettext_noop("Players see the odds"), True)
    # The ladder with the GM's own words and dice. Empty when it is as printed.
    rungs: tuple[Rung, ...] = ()

    def __post_init__(self) -> None:
        for name, declared in SWITCHES.items():
            if (setting := getattr(self, name)) not in list(declared.english_choices):
                message = _("The house rule {name} cannot be {setting}.")
                raise Refusal(message.format(name=name, setting=repr(setting)))
        if self.rungs and len(self.rungs) != (count := len(LADDERS[self.ladder])):
            message = ngettext(
                "This ladder has {count} rating.", "This ladder has {count} ratings.", count
            )
            raise Refusal(message.format(count=count), "L7")

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        if unknown := set(stored) - {"rungs", *SWITCHES}:
            raise Refusal(_("There is no house rule called {name}.").format(name=min(unknown)))
        settings = {**stored, "rungs": build_ladder(stored.get("rungs", ()))}
        return cls(**settings)

    def to_json(self) -> dict[str, Any]:
        rungs = [[rung.word, str(rung.dice)] for rung in self.rungs]
        return {name: getattr(self, name) for name in SWITCHES} | {"rungs": rungs}


SWITCHES: dict[str, Switch] = {
    f.name: f.metadata["switch"] for f in fields(HouseRules) if f.metadata
}


def switches_of(system: str) -> dict[str, Switch]:
    return {name: each for name, each in SWITCHES.items() if each.system in (system, None)}
