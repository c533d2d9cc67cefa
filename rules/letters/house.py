"""The house rules of Letters."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from rules.house import HouseRules, switch
from rules.ladder import LADDERS, Rung, build_ladder
from rules.language import gettext_noop, ngettext
from rules.refusal import Refusal

TARGET = 5


@dataclass(frozen=True)
class LettersHouse(HouseRules):
    ladder: str = switch(
        "L7",
        gettext_noop("The ladder"),
        {"standard": gettext_noop("Seven ratings"), "long": gettext_noop("Twelve ratings")},
    )
    target: int = switch("L1", gettext_noop("The total that succeeds"), range(2, 21), TARGET)
    max_on_attempt: bool = switch(
        "L4", gettext_noop("A maximum on the attempt also writes a letter"), False
    )
    buy_rolls: bool = switch(
        "L6", gettext_noop("A Thief may pay 100 XP for one more improvement roll"), False
    )
    thief_extra_skills: int = switch(
        "C3",
        gettext_noop("Extra skills that a Thief starts with"),
        range(7),
    )
    ability_skills: str = switch(
        "C4",
        gettext_noop("Ability scores shape starting skills"),
        {
            "off": gettext_noop("Off"),
            "letters": gettext_noop("A letter a point"),
            "ratings": gettext_noop("A rating a point"),
        },
    )
    training_target: int = switch(
        "T4",
        gettext_noop("A student learns on"),
        {5: gettext_noop("{target} or more"), 6: gettext_noop("{one_more} or more")},
    )
    training_can_demote: bool = switch("T5", gettext_noop("Training can cost a rating"), True)
    teacher_skill: bool = switch("T2", gettext_noop("Teachers roll their TEACHER rating"), False)
    teacher_failure_closes: bool = switch(
        "T3", gettext_noop("A teacher who fails cannot try again"), True
    )
    unable_bars_training: bool = switch(
        "T7", gettext_noop("Dropping to the lowest rating bars training"), True
    )
    # The ladder with the GM's own words and dice. Empty when it is as printed.
    rungs: tuple[Rung, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.rungs and len(self.rungs) != (count := len(LADDERS[self.ladder])):
            message = ngettext(
                "This ladder has {count} rating.", "This ladder has {count} ratings.", count
            )
            raise Refusal(message.format(count=count), "L7")

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        return replace(super().from_json(stored), rungs=build_ladder(stored.get("rungs", ())))

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"rungs": [[rung.word, str(rung.dice)] for rung in self.rungs]}

    @property
    def numbers(self) -> dict[str, int]:
        return {"target": self.target, "one_more": self.target + 1}

    @property
    def study_target(self) -> int:
        """What a student needs, which moves with the target (L1)."""
        return self.training_target + self.target - TARGET
