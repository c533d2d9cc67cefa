"""The switches that a GM sets for one campaign."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

from rules.ladder import LADDERS, Rung, build_ladder
from rules.language import gettext as _
from rules.language import gettext_noop, ngettext
from rules.marks import named
from rules.refusal import Refusal

Setting = bool | int | str

TARGET = 5


@dataclass(frozen=True)
class Switch:
    """A house rule as the settings page and the rulebook present it."""

    system: str | None
    rule: str
    label: str
    choices: Mapping[Setting, str]  # read through `worded`, and the label through `label_of`


def switch(
    system: str | None,
    rule: str,
    label: str,
    choices: Mapping[Any, str] | Iterable[int] | bool,
    default: Setting | None = None,
) -> Any:
    """Declare a house rule. The first choice is its default; a bool makes it on or off."""
    labels: Mapping[Any, str]
    if isinstance(choices, bool):
        on, off = gettext_noop("On"), gettext_noop("Off")
        labels = {state: on if state else off for state in (choices, not choices)}
    else:
        labels = choices if isinstance(choices, Mapping) else dict.fromkeys(choices, "")
    return field(
        default=next(iter(labels)) if default is None else default,
        metadata={"switch": Switch(system, rule, label, labels)},
    )


@dataclass(frozen=True)
class HouseRules:
    ladder: str = switch(
        "letters",
        "L7",
        gettext_noop("The ladder"),
        {"standard": gettext_noop("Seven ratings"), "long": gettext_noop("Twelve ratings")},
    )
    target: int = switch(
        "letters", "L1", gettext_noop("The total that succeeds"), range(2, 21), TARGET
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
        range(7),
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
        {5: gettext_noop("{target} or more"), 6: gettext_noop("{one_more} or more")},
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
    pip_die: int = switch(
        "pips",
        "P1",
        gettext_noop("The die"),
        dict.fromkeys((4, 6, 8, 10, 12, 20), gettext_noop("d{number}")),
        12,
    )
    base_pips: int = switch("pips", "P2", gettext_noop("Every skill starts with"), range(1, 11))
    tallies: bool = switch("pips", "P3", gettext_noop("A natural 1 earns a tally"), True)
    tallies_per_pip: int = switch("pips", "P3", gettext_noop("Tallies to a pip"), range(1, 11), 5)
    first_level_pips: int = switch("pips", "P5", gettext_noop("Pips at level 1"), range(11), 3)
    level_pips: int = switch("pips", "P5", gettext_noop("Pips at each later level"), range(11), 2)
    double_twelve: bool = switch(
        "pips", "P4", gettext_noop("Two {die}s in a row always fail"), False
    )
    scoundrel: str = switch(
        "pips",
        "P6",
        gettext_noop("A Scoundrel’s slot buys"),
        {
            "extra": gettext_noop("One more pip at every level"),
            "fixed": gettext_noop("A skill that grows with each level"),
            "head_start": gettext_noop("A skill with a head start"),
            "specialist": gettext_noop("Four more pips, then two a level"),
        },
    )
    announce_sealed: bool = switch(
        None, "B6", gettext_noop("Players see that a sealed roll was made"), True
    )
    show_odds: bool = switch(None, "odds", gettext_noop("Players see the odds"), True)
    # The ladder with the GM's own words and dice. Empty when it is as printed.
    rungs: tuple[Rung, ...] = ()

    def __post_init__(self) -> None:
        for name, declared in SWITCHES.items():
            if (setting := getattr(self, name)) not in list(declared.choices):
                message = _("The house rule {name} cannot be {setting}.")
                raise Refusal(message.format(name=name, setting=repr(setting)))
        if 2 * self.base_pips > self.pip_die:
            message = _("On a d{die}, a skill starts with {most} pips at most. Lower the base.")
            raise Refusal(message.format(die=self.pip_die, most=self.pip_die // 2), "P2")
        if self.rungs and len(self.rungs) != (count := len(LADDERS[self.ladder])):
            message = ngettext(
                "This ladder has {count} rating.", "This ladder has {count} ratings.", count
            )
            raise Refusal(message.format(count=count), "L7")

    @property
    def study_target(self) -> int:
        """What a student needs, which moves with the target (L1)."""
        return self.training_target + self.target - TARGET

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


def label_of(name: str, pip_die: int) -> str:
    return _(SWITCHES[name].label).format(die=pip_die)


def worded(name: str, setting: Setting, target: int) -> str:
    if name == "base_pips":
        return named(setting)
    words = SWITCHES[name].choices.get(setting)
    numbers = {"number": setting, "target": target, "one_more": target + 1}
    return _(words).format(**numbers) if words else str(setting)
