"""From cells to characters. What cannot be read is named by its row and column."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from itertools import zip_longest
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign import limits
from rules.names import by_name, fold, tidy
from rules.refusal import Refusal
from rules.system import System
from sheets.spreadsheets import columns
from sheets.spreadsheets.cells import TOP, Cells, letter
from sheets.spreadsheets.columns import CHOSEN, KNOWN, NOTHING, known, quoted

MOST_FAULTS = 50
RULED = "-=_`~"  # a row of nothing but these is a line drawn across
TOTALS = {"total", "totals", "sum"}


@dataclass
class Member:
    """One character's row. Empty cells are absent from `details`, and None in `skills`."""

    details: dict[str, Any] = field(default_factory=dict)
    skills: dict[str, int | None] = field(default_factory=dict)
    chosen: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return str(self.details.get("name", ""))

    def values(self, rules: System) -> Iterator[tuple[str, str]]:
        """Each heading with what was read under it, in one spelling and one order."""
        for key, column in KNOWN.items():
            if key in self.details and key != "name":
                yield column.heading, shown(self.details[key])
        for skill, value in by_name(self.skills.items(), lambda each: each[0]):
            if value is not None:
                mark = CHOSEN if skill in self.chosen else ""
                yield columns.heading_of(skill), rules.label(value) + mark


def shown(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


class Fault(NamedTuple):
    where: str
    cause: str
    rule: str = ""

    def __str__(self) -> str:
        return f"{self.where}: {self.cause}" if self.where else self.cause


def swapped(cells: Cells) -> Cells:
    return [list(row) for row in zip_longest(*cells, fillvalue="")]


def looks_swapped(cells: Cells) -> bool:
    """Whether the headings run down the side."""

    def most_headings(rows: Cells) -> int:
        return max((len(set(map(known, row)) - {""}) for row in rows), default=0)

    corner = [row[:TOP] for row in cells[:TOP]]
    return most_headings(swapped(corner)) > most_headings(corner)


class Reading:
    """The `members` that some cells describe. They are fit to import if there are no `faults`.

    `headings` has every column in use, by its index, including those to `leave_out`.
    """

    def __init__(
        self, cells: Cells, rules: System, swap: bool = False, leave_out: Collection[int] = ()
    ) -> None:
        self.rules, self.swap, self.parse = rules, swap, cache(rules.parse)
        self.members: list[Member] = []
        self.faults: list[Fault] = []
        self.headings: dict[int, str] = {}
        try:
            self._read(swapped(cells) if swap else cells, leave_out)
        except Refusal as refusal:
            self.faults.append(Fault("", str(refusal)))

    def column_name(self, index: int) -> str:
        if self.swap:
            return _("row {number}").format(number=index + 1)
        return _("column {letter}").format(letter=letter(index))

    def _read(self, cells: Cells, leave_out: Collection[int]) -> None:
        rows = {
            number: {at: text[columns.is_guarded(text) :] for at, text in enumerate(row) if text}
            for number, row in enumerate(cells)
            if "".join(row).strip(RULED)
        }
        top = next((n for n, row in rows.items() if "name" in map(known, row.values())), None)
        if top is None:
            raise Refusal(_("No cell says Name. Put that heading above the characters’ names."))
        header = rows[top]
        body = {n: row for n, row in rows.items() if n > top and row != header}
        self.headings = {at: header.get(at, "") for at in sorted(set(header).union(*body.values()))}
        if not body:
            raise Refusal(
                _("Nobody follows the headings. Give each character a column.")
                if self.swap
                else _("Nobody follows the headings. Give each character a row.")
            )
        if len(body) > limits.CHARACTERS:
            raise Refusal(
                _(
                    "That is {count:,} characters, and a campaign holds {most}. Bring in fewer."
                ).format(count=len(body), most=limits.CHARACTERS)
            )
        kept = [at for at in self.headings if at not in leave_out]
        self._read_headings(top, kept, body)
        if "name" not in self.details.values():
            raise Refusal(
                _("The Name row cannot be left out. Untick it.")
                if self.swap
                else _("The Name column cannot be left out. Untick it.")
            )
        for number, row in body.items():
            if row.keys() & kept:
                self.members.append(self._read_member(number, row))

    def _read_headings(self, top: int, kept: list[int], body: dict[int, dict[int, str]]) -> None:
        self.details: dict[int, str] = {}
        self.skills: dict[int, str] = {}
        seen: dict[tuple[str, str], int] = {}
        for at in kept:
            heading = self.headings[at]
            with self._cell(top if heading else next(n for n in body if at in body[n]), at):
                key = known(heading)
                skill = "" if key else columns.skill_in(heading)
                if not (key or skill):
                    raise Refusal(
                        _(
                            "This row has no heading. Give it one or leave it out. In a CSV "
                            "file, a comma outside quotation marks can push cells along."
                        )
                        if self.swap
                        else _(
                            "This column has no heading. Give it one or leave it out. In a CSV "
                            "file, a comma outside quotation marks can push cells along."
                        )
                    )
                if (first := seen.setdefault((key, fold(skill)), at)) != at:
                    raise Refusal(
                        _("Row {row} has this heading too. Rename one, or leave one out.").format(
                            row=first + 1
                        )
                        if self.swap
                        else _(
                            "Column {column} has this heading too. Rename one, or leave one out."
                        ).format(column=letter(first))
                    )
                (self.details if key else self.skills)[at] = key or skill

    def _read_member(self, number: int, row: dict[int, str]) -> Member:
        member = Member(skills=dict.fromkeys(self.skills.values()))
        for at, text in row.items():
            key, blank = self.details.get(at), fold(text) in NOTHING
            if key and (KNOWN[key].is_text or not blank):
                with self._cell(number, at):
                    member.details[key] = KNOWN[key].read(text)
            elif at in self.skills and not blank:
                with self._cell(number, at):
                    self._read_skill(member, self.skills[at], text)
        if "thief" not in self.details.values() and self.rules.has_thieves:
            member.details |= {"thief": True} if is_thief(member) else {}
        at = next(at for at, key in self.details.items() if key == "name")
        with self._cell(number, at):
            self._check(member, named=at in row)
        return member

    def _read_skill(self, member: Member, skill: str, text: str) -> None:
        if self.rules.labels_are_numbers:
            columns.refuse_date(text, _("just the pips, like 4"))
        if self.rules.has_slots and text.endswith(CHOSEN):
            member.chosen.append(skill)
            text = text.removesuffix(CHOSEN)
        member.skills[skill] = self.parse(tidy(text))

    def _check(self, member: Member, named: bool) -> None:
        name = fold(member.name)
        if not named:
            raise Refusal(
                _("This character has no name. Give them one, or delete the column.")
                if self.swap
                else _("This character has no name. Give them one, or delete the row.")
            )
        if name and name in (fold(other.name) for other in self.members):
            raise Refusal(
                _("{name} is here twice. Rename one, or delete one.").format(name=member.name)
            )
        if name in TOTALS and not member.details.keys() & {"class_name", "thief", "status"}:
            raise Refusal(
                _(
                    "{text} looks like a sum. Delete the column, or give it a Class if it is a "
                    "character."
                ).format(text=quoted(member.name))
                if self.swap
                else _(
                    "{text} looks like a sum. Delete the row, or give it a Class if it is a "
                    "character."
                ).format(text=quoted(member.name))
            )
        if (count := sum(v is not None for v in member.skills.values())) > limits.SKILLS_ON_SHEET:
            raise Refusal(
                _(
                    "{name} has {count} skills, and a sheet holds {most_skills}. Leave some out."
                ).format(name=member.name, count=count, most_skills=limits.SKILLS_ON_SHEET)
            )
        if len(member.chosen) > (slots := member.details.get("slots", 0)):
            raise Refusal(
                ngettext(
                    "{name} has {slots} slot, and {chosen} marked {mark} as chosen. Mark fewer "
                    "skills, or put more under Slots.",
                    "{name} has {slots} slots, and {chosen} marked {mark} as chosen. Mark fewer"
                    " skills, or put more under Slots.",
                    slots,
                ).format(name=member.name, slots=slots, chosen=len(member.chosen), mark=CHOSEN),
                "P6",
            )

    @contextmanager
    def _cell(self, number: int, at: int) -> Iterator[None]:
        """A refusal raised in the block is this cell's fault, at its address before any swap."""
        try:
            yield
        except Refusal as refusal:
            row, column = (at, number) if self.swap else (number, at)
            heading = f" ({tidy(self.headings[at])[: limits.NAME]})" if self.headings[at] else ""
            where = (
                _("Row {row}, column {column}").format(row=row + 1, column=letter(column)) + heading
            )
            self.faults.append(Fault(where, str(refusal), refusal.rule))
            if len(self.faults) >= MOST_FAULTS:
                raise Refusal(_("There may be more. Mend these first.")) from None


def is_thief(member: Member) -> bool:
    return fold(member.details.get("class_name", "")) == "thief"
