"""The switches that a GM sets for one campaign."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

from rules.language import gettext as _
from rules.language import gettext_noop
from rules.refusal import Refusal

Setting = bool | int | str


@dataclass(frozen=True)
class Switch:
    """A house rule as the settings page and the rulebook present it."""

    rule: str
    label: str
    choices: Mapping[Setting, str]  # read through `worded`, and the label through `label_of`


def switch(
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
        metadata={"switch": Switch(rule, label, labels)},
    )


@dataclass(frozen=True)
class HouseRules:
    """The switches that every system has. Each system adds its own, in a subclass."""

    announce_sealed: bool = switch(
        "B6", gettext_noop("Players see that a sealed roll was made"), True
    )
    show_odds: bool = switch("odds", gettext_noop("Players see the odds"), True)

    def __post_init__(self) -> None:
        for name, declared in self.switches().items():
            if (setting := getattr(self, name)) not in list(declared.choices):
                message = _("The house rule {name} cannot be {setting}.")
                raise Refusal(message.format(name=name, setting=repr(setting)))

    @classmethod
    def switches(cls) -> dict[str, Switch]:
        """The system's own, and then those that all have."""
        shared = fields(HouseRules)
        declared = sorted(fields(cls), key=lambda each: each in shared)
        return {each.name: each.metadata["switch"] for each in declared if each.metadata}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        """A campaign may store other systems' switches too, which mean nothing here."""
        return cls(**{name: stored[name] for name in cls.switches() if name in stored})

    def to_json(self) -> dict[str, Any]:
        return self.settings

    @property
    def settings(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.switches()}

    @property
    def numbers(self) -> dict[str, int]:
        """Those that the names of switches and choices have a place for."""
        return {}

    def label_of(self, name: str) -> str:
        return _(self.switches()[name].label).format(**self.numbers)

    def worded(self, name: str, setting: Setting) -> str:
        words = self.switches()[name].choices.get(setting)
        return _(words).format(number=setting, **self.numbers) if words else str(setting)
