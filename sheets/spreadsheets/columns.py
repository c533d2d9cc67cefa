"""The known columns, and how people write what goes in them."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache, partial
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from campaign import limits
from rules.abilities import ABILITIES, Ability
from rules.language import in_any_language, in_each_language, split
from rules.names import by_name, fold, tidy
from rules.numbers import SIGNS, is_change, out_of, read_number, split_out_of
from rules.refusal import Refusal
from rules.shares import HIGHEST_BONUS
from rules.system import System
from rules.words import figure
from sheets.downloads import FORMULA
from sheets.models import Status
from sheets.spreadsheets import vocabulary

SKILL = "Skill:"  # before a heading, makes it a skill whatever it is called
ADDED = "score:"  # before its own key, makes the column's key of an ability that the GM added
CHOSEN = "*"  # after a Scoundrel's chosen skill
OF_LEVELS = ("class_name", "level", "xp", "xp_mark")
NOTHING = re.compile(r"[-‐‑‒–—―−]*|n/[ad]|n\. ?a\.|k\. ?a\.|s/o|s\. ?o\.", re.IGNORECASE)
TICKS = {"x": True, "1": True, "✓": True, "✔": True, "0": False}

UNSAVED = "#UNSAVED!"  # what workbook.py makes of a formula that has no result
# Tidying takes long on a long run of accents, so only a cell of up to this length is tidied.
LONGEST = 2 * limits.LINE

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    rf"\d+([-/.])\d\d?\1\d+(?:[ t][\d:]+)?|\d+[-. ]+{MONTH}(?:[- ]\d+)?|{MONTH}[- ][\d, ]+"
)

# A number, and what rulebooks print after it. The first group is what counts.
FEET = r"""(?: ?(?:['’′"”″]|ft\.?|feet|m))"""
FIELD = rf"([-+]?\d+)(?:\+|{FEET}?(?: ?[(\[][-+]?\d+{FEET}?[)\]])?|{FEET} ?/ ?\d+{FEET})"
SCORE = r"(\d+) ?[(\[/]? ?(?:[-+±] ?\d|(?<=[(\[])0)[)\]]?"
LEVEL = r"(\d+)(?:st|nd|rd|th)"
XP = r"([^(]+?) ?\(([-+]?\d{1,3}) ?%\)"
ERROR = re.compile(r"#(?:N/A|NAME\?|(?:REF|VALUE|DIV/0|NUM|NULL|ERROR|SPILL)!)")


def quoted(text: str) -> str:
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"


def is_blank(text: str) -> bool:
    return bool(NOTHING.fullmatch(text))


def is_guarded(text: str) -> bool:
    """Whether it starts with the apostrophe that keeps a cell from running as a formula."""
    return text.startswith("'") and text.lstrip("'").startswith(FORMULA)


def refuse_date(text: str, instead: str) -> None:
    if DATE.fullmatch(fold(line(text))):
        raise Refusal(
            _(
                "{text} is a date: spreadsheets turn the likes of 4/12 into one. Type it "
                "again as {instead}."
            ).format(text=quoted(text), instead=instead)
        )


def words(text: str, most: int = limits.TEXT) -> str:
    if len(text) > most:
        raise Refusal(
            _("{text} is over {most} characters long. Shorten it.").format(
                text=quoted(text), most=figure(most)
            )
        )
    return text


def line(text: str, most: int = limits.NAME) -> str:
    return words(text if len(text) > LONGEST else tidy(text), most)


def number(text: str, low: int, high: int) -> int:
    refuse_date(text, _("a whole number"))
    if re.fullmatch(r"[-+\d.,]+[eE][-+]\d+", text.strip()):
        rounded = _("{text} is in scientific notation, which may have lost digits. Write it out.")
        raise Refusal(rounded.format(text=quoted(text)))
    if low <= (value := read_number(text, in_cell=True)) <= high:
        return value
    raise Refusal(
        _("{text} does not fit here. Write a whole number from {low} to {high}.").format(
            text=quoted(text), low=figure(low), high=figure(high)
        )
    )


def without_aside(text: str, pattern: str) -> str:
    """The 7 of 7 [12], say. Any other text stays as it is."""
    found = re.fullmatch(pattern, line(text).translate(SIGNS).lower())
    return found[1] if found else text


def level(text: str) -> int:
    return number(without_aside(text, LEVEL), 1, limits.LEVEL)


def score(text: str, low: int = 1) -> int:
    if is_change(text):
        advice = _("{text} is not a score. Write the score first, like 13 or 13 (+1).")
        raise Refusal(advice.format(text=quoted(text)))
    return number(without_aside(text, SCORE), low, limits.SCORE)


def experience(text: str) -> dict[str, int]:
    """The XP, after a slash the mark, and in brackets a bonus. Rewards know of no penalty."""
    refuse_date(text, _("a whole number"))
    aside = re.fullmatch(XP, line(text).translate(SIGNS).lower())
    parts = zip(("xp", "xp_mark"), (aside[1] if aside else text).split("/", 1), strict=False)
    said = {key: number(part, 0, limits.AMOUNT) for key, part in parts}
    if aside and int(aside[2]) >= 0:
        said["xp_bonus"] = number(aside[2], 0, HIGHEST_BONUS)
    return said


class HitPoints(NamedTuple):
    """Either may be unsaid."""

    now: int | None
    full: int | None

    def __str__(self) -> str:
        if self.full is None:
            return str(self.now)
        return f"{self.full if self.now is None else self.now}/{self.full}"

    def on_sheet(self, was: "HitPoints | None" = None) -> "HitPoints":
        """Both figures, on a new sheet or on one that had some."""
        full = self.full
        if full is None:
            full = (was and was.full) or max(self.now or 0, 0)
        if self.now is None:
            return HitPoints(was.now if was and was.full else full, full)
        return HitPoints(self.now, full)


def out_of_cell(text: str) -> list[str]:
    refuse_date(text, f"“9 {split(out_of())[0]} 11”")
    return split_out_of(text)


def hit_points(text: str) -> HitPoints:
    now, *full = out_of_cell(text)
    return HitPoints(
        number(now, -limits.HP, limits.HP), number(full[0], 0, limits.HP) if full else None
    )


def tick(text: str) -> bool:
    said = fold(line(text))
    for answer, typed in ((True, vocabulary.yes), (False, vocabulary.no)):
        if TICKS.get(said) is answer or said in map(fold, in_any_language(typed)):
            return answer
    raise Refusal(_("{text} is neither yes nor no. Write one of them.").format(text=quoted(text)))


def status(text: str) -> Status:
    for language in in_each_language(vocabulary.statuses):
        for found, typed in language.items():
            if fold(line(text)) in map(fold, split(typed)):
                return found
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
    "level": Column("Level", level),
    "xp": Column("XP", experience),
    "hp": Column("HP", hit_points),
    "coin": Column("Coin", partial(number, low=0, high=limits.AMOUNT)),
    **{name: Column(name, score) for name in ABILITIES},
    "background": Column("Background", partial(line, most=limits.LINE), is_text=True),
    "guild": Column("Guild", line, is_text=True),
    "status": Column("Status", status),
    "gear": Column("Gear", words, is_text=True),
    "notes": Column("Notes", words, is_text=True),
    "xp_mark": Column("XP mark", partial(number, low=0, high=limits.AMOUNT)),
}
COLUMNS = KNOWN | {"hp_max": Column("Max HP", partial(number, low=0, high=limits.HP))}
BY_HEADING = {fold(column.heading): key for key, column in KNOWN.items()}


def score_key(ability: str) -> str:
    return ability if ability in ABILITIES else ADDED + ability


def is_score(key: str) -> bool:
    return key in ABILITIES or key.startswith(ADDED)


def known(heading: str) -> str:
    """The key in KNOWN, or nothing if the heading may be a skill's."""
    return BY_HEADING.get(fold(heading).rstrip(":"), "") if len(heading) <= limits.NAME else ""


def likely(headings: Collection[str]) -> list[str]:
    """For a row of headings, the key in COLUMNS of what each probably means, as Gold means Coin.

    Any but a `known` one may also be the name of a skill.
    """
    keys = vocabulary.keys_for(headings)
    return [known(each) or keys.get(vocabulary.bare(each), "") for each in headings]


def is_download(headings: Collection[str]) -> bool:
    """Whether they are those that every download has, so that each name is meant as it stands."""
    always = KNOWN.keys() - {"thief", "slots", "guild", "status", *OF_LEVELS}
    return {KNOWN[key].heading for key in always} <= {*headings}


def optional_headings(rules: System, abilities: Iterable[Ability]) -> list[str]:
    """The headings besides Name that mean something under these rules."""
    used = {
        "thief": rules.levels.has_thieves,
        "guild": rules.training,
        "slots": rules.levels.has_slots,
    }
    keys = ["player", "class_name", *(key for key in used if used[key])]
    keys += ["level", "xp", "xp_mark", "hp", "coin"]
    keys = [key for key in keys if rules.has_levels or key not in OF_LEVELS]
    last = map(vocabulary.heading_for, ["background", "status", "gear", "notes"])
    return [*map(vocabulary.heading_for, keys), *(each.shown for each in abilities), *last]


def skill_in(heading: str) -> str:
    marked = heading[: len(SKILL)].lower() == SKILL.lower()
    return line(heading[len(SKILL) :] if marked else heading)


@lru_cache(maxsize=1024)
def heading_of(skill: str, fields: tuple[str, ...] = ()) -> str:
    is_field = fold(skill).rstrip(":") in (fold(name).rstrip(":") for name in fields)
    return f"{SKILL} {skill}" if is_field or known(skill) or skill_in(skill) != skill else skill


def divider(*, has_levels: bool) -> str:
    """The key of the column that parts a download's skills from its fields."""
    return "xp_mark" if has_levels else "status"


def in_order(headings: Collection[str], fields: Collection[str], between: str = "") -> list[str]:
    """The known ones, the skills by the alphabet, and then what came after the first release."""
    last = [
        heading for heading in (between or KNOWN["xp_mark"].heading, *fields) if heading in headings
    ]
    rest = {*headings} - {*last}
    first = [column.heading for column in KNOWN.values() if column.heading in rest]
    return first + by_name(rest - {*first}) + last
