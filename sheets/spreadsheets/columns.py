"""The known columns, and how people write what goes in them."""

import re
from collections.abc import Callable, Collection
from functools import partial
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from campaign import limits
from rules.abilities import ABILITIES, HIGHEST, LOWEST
from rules.names import by_name, fold, tidy
from rules.refusal import Refusal
from rules.system import System
from sheets.downloads import FORMULA
from sheets.models import Status

SKILL = "Skill:"  # before a heading, makes it a skill whatever it is called
CHOSEN = "*"  # after a Scoundrel's chosen skill
NOTHING = {"", "-", "–", "—", "n/a"}
YES = {"yes", "y", "true", "x", "1", "✓", "✔", "thief"}
NO = {"no", "n", "false", "0"}

WHOLE = re.compile(
    r"(?P<digits>[-+]?(?:\d{1,12}|[1-9]\d{0,2}(?:[ ,'’]\d{3}){1,3}"
    r"|[1-9]\d{0,2}(?:\.\d{3}){1,3}(?=,)|[1-9]\d{0,2}(?:\.\d{3}){2,3}))"
    r"(?:[.,]00?)?(?: ?(?:xp|gp))?"
)
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    rf"\d+([-/.])\d\d?\1\d+(?:[ t][\d:]+)?|\d+[-. ]+{MONTH}(?:[- ]\d+)?|{MONTH}[- ][\d, ]+"
)


def quoted(text: str) -> str:
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"


def is_guarded(text: str) -> bool:
    """Whether it starts with the apostrophe that keeps a cell from running as a formula."""
    return text.startswith("'") and text.lstrip("'").startswith(FORMULA)


def refuse_date(text: str, instead: str) -> None:
    if DATE.fullmatch(fold(text)):
        raise Refusal(
            _(
                "{text} is a date: spreadsheets turn the likes of 4/12 into one. Type it "
                "again as {instead}."
            ).format(text=quoted(text), instead=instead)
        )


def words(text: str, most: int = limits.TEXT) -> str:
    if len(text) > most:
        raise Refusal(
            _("{text} is over {most:,} characters long. Shorten it.").format(
                text=quoted(text), most=most
            )
        )
    return text


def line(text: str, most: int = limits.NAME) -> str:
    return words(tidy(text), most)


def number(text: str, low: int, high: int) -> int:
    plain = fold(text).replace("−", "-")
    if re.fullmatch(r"\d{1,3}\.\d{3}", plain):
        raise Refusal(
            _(
                "The point in {text} could mark thousands or a fraction. Write a whole "
                "number without it, like {example}."
            ).format(text=quoted(text), example=plain.replace(".", ""))
        )
    match = WHOLE.fullmatch(plain)
    if match and low <= (value := int(re.sub(r"[^-\d]", "", match["digits"]))) <= high:
        return value
    raise Refusal(
        _("{text} does not fit here. Write a whole number from {low:,} to {high:,}.").format(
            text=quoted(text), low=low, high=high
        )
    )


class HitPoints(NamedTuple):
    now: int
    full: int | None

    def __str__(self) -> str:
        return str(self.now) if self.full is None else f"{self.now}/{self.full}"


def hit_points(text: str) -> HitPoints:
    refuse_date(text, "“9 of 11”")
    now, *full = re.split("/|of", text.lower(), maxsplit=1)
    return HitPoints(
        number(now, -limits.HP, limits.HP), number(full[0], 0, limits.HP) if full else None
    )


def tick(text: str) -> bool:
    if fold(text) not in YES | NO:
        raise Refusal(
            _("{text} is neither yes nor no. Write one of them.").format(text=quoted(text))
        )
    return fold(text) in YES


def status(text: str) -> Status:
    for each in Status:
        if fold(text) in (each.value, fold(str(each.label))):
            return each
    raise Refusal(
        _("{text} is not a status. Write {statuses} or nothing.").format(
            text=quoted(text), statuses=", ".join(map(str, Status.labels))
        )
    )


class Column(NamedTuple):
    heading: str
    read: Callable[[str], Any]
    is_text: bool = False


# By the name of the character's field, where there is one.
KNOWN = {
    "name": Column("Name", line, is_text=True),
    "player": Column("Player", line, is_text=True),
    "class_name": Column("Class", line, is_text=True),
    "thief": Column("Thief", tick),
    "slots": Column("Slots", partial(number, low=0, high=limits.SLOTS)),
    "level": Column("Level", partial(number, low=1, high=limits.LEVEL)),
    "xp": Column("XP", partial(number, low=0, high=limits.AMOUNT)),
    "hp": Column("HP", hit_points),
    "coin": Column("Coin", partial(number, low=0, high=limits.AMOUNT)),
    **{name: Column(name, partial(number, low=LOWEST, high=HIGHEST)) for name in ABILITIES},
    "background": Column("Background", partial(line, most=limits.LINE), is_text=True),
    "guild": Column("Guild", line, is_text=True),
    "status": Column("Status", status),
    "gear": Column("Gear", words, is_text=True),
    "notes": Column("Notes", words, is_text=True),
}
BY_HEADING = {fold(column.heading): key for key, column in KNOWN.items()}


def known(heading: str) -> str:
    """The key in KNOWN, or nothing if the heading is a skill's."""
    return BY_HEADING.get(fold(heading).rstrip(":"), "")


def optional_headings(rules: System) -> list[str]:
    """The headings besides Name that mean something under these rules."""
    used = {"thief": rules.has_thieves, "guild": rules.training, "slots": rules.has_slots}
    keys = ["player", "class_name", *(key for key in used if used[key])]
    keys += ["level", "xp", "hp", "coin", *ABILITIES, "background", "status", "gear", "notes"]
    return [KNOWN[key].heading for key in keys]


def skill_in(heading: str) -> str:
    marked = fold(heading).startswith(fold(SKILL))
    return line(heading[len(SKILL) :] if marked else heading)


def heading_of(skill: str) -> str:
    return f"{SKILL} {skill}" if known(skill) or skill_in(skill) != skill else skill


def in_order(headings: Collection[str]) -> list[str]:
    """The known ones first, and then the skills by the alphabet."""
    first = [column.heading for column in KNOWN.values() if column.heading in headings]
    return first + by_name({*headings} - {*first})
