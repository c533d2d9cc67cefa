"""The switches that a GM sets for one campaign."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

from rules.ladder import LADDERS, Rung, build_ladder
from rules.refusal import Refusal

Setting = bool | int | str


@dataclass(frozen=True)
class Switch:
    """A house rule as the settings page and the rulebook present it."""

    system: str | None
    label: str
    rule: str
    choices: Mapping[Setting, str]


def switch(system: str | None, rule: str, label: str, choices: Mapping[Setting, str] | bool) -> Any:
    """Declare a house rule. The first choice is its default; a bool makes it on or off."""
    if isinstance(choices, bool):
        choices = {state: "On" if state else "Off" for state in (choices, not choices)}
    return field(
        default=next(iter(choices)), metadata={"switch": Switch(system, label, rule, choices)}
    )


@dataclass(frozen=True)
class HouseRules:
    ladder: str = switch(
        "letters", "L7", "The ladder", {"standard": "Seven ratings", "long": "Twelve ratings"}
    )
    max_on_attempt: bool = switch(
        "letters", "L4", "A maximum on the attempt also writes a letter", False
    )
    buy_rolls: bool = switch(
        "letters", "L6", "A Thief may pay 100 XP for one more improvement roll", False
    )
    thief_extra_skills: int = switch(
        "letters", "C3", "Extra skills that a Thief starts with", {n: str(n) for n in range(7)}
    )
    ability_skills: str = switch(
        "letters",
        "C4",
        "Ability scores shape starting skills",
        {"off": "Off", "letters": "A letter a point", "ratings": "A rating a point"},
    )
    training_target: int = switch(
        "letters", "T4", "A student learns on", {5: "5 or more", 6: "6 or more"}
    )
    training_can_demote: bool = switch("letters", "T5", "Training can cost a rating", True)
    teacher_skill: bool = switch("letters", "T2", "Teachers roll their TEACHER rating", False)
    teacher_failure_closes: bool = switch(
        "letters", "T3", "A teacher who fails cannot try again", True
    )
    unable_bars_training: bool = switch(
        "letters", "T7", "Dropping to the lowest rating bars training", True
    )
    base_pips: int = switch(
        "pips", "P2", "Every skill starts with", {1: "1 pip", 3: "3 pips", 6: "6 pips"}
    )
    double_twelve: bool = switch("pips", "P4", "Two 12s in a row always fail", False)
    scoundrel: str = switch(
        "pips",
        "P6",
        "A Scoundrel’s slot buys",
        {
            "extra": "One more pip at every level",
            "fixed": "A skill that grows with each level",
            "head_start": "A skill with a head start",
        },
    )
    show_odds: bool = switch(None, "odds", "Players see the odds", True)
    # The ladder with the GM's own words and dice. Empty when it is as printed.
    rungs: tuple[Rung, ...] = ()

    def __post_init__(self) -> None:
        for name, declared in SWITCHES.items():
            if getattr(self, name) not in list(declared.choices):
                raise Refusal(f"The house rule {name} cannot be {getattr(self, name)!r}.")
        if self.rungs and len(self.rungs) != len(LADDERS[self.ladder]):
            raise Refusal(f"This ladder has {len(LADDERS[self.ladder])} ratings.", "L7")

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        if unknown := set(stored) - {"rungs", *SWITCHES}:
            raise Refusal(f"There is no house rule called {min(unknown)}.")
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
