"""One character, as a row of cells tells of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from campaign.guards import shown_as
from rules.growth import TICK
from rules.names import by_name
from rules.system import System
from rules.words import figure
from sheets.models import Status
from sheets.spreadsheets.columns import ADDED, CHOSEN, KNOWN, heading_of


@dataclass
class Member:
    """Empty cells are absent from `details` and `fields`, and None in `skills`."""

    details: dict[str, Any] = field(default_factory=dict)
    skills: dict[str, int | None] = field(default_factory=dict)
    chosen: list[str] = field(default_factory=list)
    fields: dict[str, str] = field(default_factory=dict)
    ticked: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return str(self.details.get("name", ""))

    @property
    def trained(self) -> dict[str, int]:
        return {skill: value for skill, value in self.skills.items() if value is not None}

    @property
    def added_scores(self) -> dict[str, Any]:
        return {k.removeprefix(ADDED): v for k, v in self.details.items() if k.startswith(ADDED)}

    def values(
        self, rules: System, fields: tuple[str, ...] = (), on_page: bool = False
    ) -> Iterator[tuple[str, str]]:
        """Each heading with what was read under it, in one spelling and one order.

        A skill that has the name of one of the `fields`, or of a score, is marked as a skill.
        """
        for key, column in KNOWN.items():
            if key in self.details and key != "name":
                bonus = on_page and key == "xp" and self.details.get("xp_bonus")
                said = (for_reader if on_page else shown)(self.details[key])
                yield column.heading, f"{said} (+{bonus}%)" if bonus else said
        for skill, value in by_name(self.trained.items(), lambda each: each[0]):
            mark = CHOSEN * (skill in self.chosen) + TICK * (skill in self.ticked)
            yield heading_of(skill, (*fields, *self.added_scores)), rules.label(value) + mark
        yield from ((key, str(score)) for key, score in self.added_scores.items())
        yield from by_name(self.fields.items(), lambda each: each[0])


def for_reader(value: object) -> str:
    """On a page, where `shown` is for a file."""
    if isinstance(value, Status):
        return str(value.label)
    return figure(value) if type(value) is int else shown_as(value)


def shown(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)
