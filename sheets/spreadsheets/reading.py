"""From cells to characters. What cannot be read is named by its row and column."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign import limits
from rules.creation import looks_like_thief
from rules.growth import TICK
from rules.language import in_any_language
from rules.names import fold, spelling
from rules.refusal import Refusal
from rules.system import System
from rules.words import figure
from sheets.models import FieldKind, SheetField
from sheets.spreadsheets import columns, vocabulary
from sheets.spreadsheets.cells import Cells
from sheets.spreadsheets.columns import CHOSEN, COLUMNS, HitPoints, is_blank, quoted
from sheets.spreadsheets.field_columns import FieldChoices, FieldColumns, read_cell
from sheets.spreadsheets.layout import Layout, reads
from sheets.spreadsheets.members import Member

MOST_FAULTS = 50
NOT_SUMMED = {"player", "class_name", "thief", "status"}
NO_FIELDS = FieldChoices()


class Fault(NamedTuple):
    where: str
    cause: str
    rule: str = ""

    def __str__(self) -> str:
        return f"{self.where}: {self.cause}" if self.where else self.cause


class Reading:
    """The `members` that some cells describe. They are fit to import if there are no `faults`.

    Of a campaign, it may be told the names of the `skills` and `seats`, the `slots_of` each
    character, and the `fields`.
    """

    def __init__(
        self,
        cells: Cells,
        rules: System,
        swap: bool = False,
        leave_out: Collection[int] = (),
        skills: Collection[str] = (),
        slots_of: Callable[[str], int] = lambda name: 0,
        fields: FieldChoices = NO_FIELDS,
        seats: Collection[str] = (),
    ) -> None:
        self.rules, self.swap, self.slots_of = rules, swap, slots_of
        self.layout, self.parse = Layout(cells, swap), cache(self._parse)
        self.members: list[Member] = []
        self.faults: list[Fault] = []
        self.not_skills: list[int] = []  # columns in which nothing is a skill's value
        self._names: set[str] = set()
        self._seats = {fold(seat) for seat in seats}
        self._nobody = self.layout.words(vocabulary.nobody)
        self._shortened: set[str] = set()
        kept = [at for at in self.layout.headings if at not in leave_out]
        folded = {fold(skill) for skill in skills}
        self.field_columns = FieldColumns(self.layout, kept, fields, folded, self.parse)
        try:
            self.layout.check_size()
            self._read_headings(kept, folded)
            for number, row in self.layout.body.items():
                if not row.keys().isdisjoint(kept):
                    self.members.append(self._read_member(number, row))
        except Refusal as refusal:
            self.faults.append(Fault("", str(refusal)))

    def _parse(self, text: str) -> int:
        _refuse_unsaved(text)
        if self.rules.labels_are_numbers:
            columns.refuse_date(text, _("just the number, like 4"))
        text = columns.line(text, limits.LINE)
        return self.rules.parse(text.removesuffix(CHOSEN) if self.rules.levels.has_slots else text)

    def _read_headings(self, kept: list[int], skills: Collection[str]) -> None:
        layout = self.layout
        for at in kept:
            filled = (number for number, row in layout.body.items() if at in row)
            with self._cell(layout.top or 0 if layout.headings[at] else next(filled), at):
                _refuse_unsaved(layout.headings[at])
                if ability := self.field_columns.ability_of(at):
                    layout.take_score(at, ability)
                elif field := self.field_columns.field_of(at):
                    layout.take_field(at, field)
                else:
                    layout.take(at, layout.meaning(at, kept, skills, self.parse))
                    self._refuse_levels(at)
        if "name" not in layout.details.values():
            raise Refusal(
                _("The Name row cannot be left out. Untick it.")
                if self.swap
                else _("The Name column cannot be left out. Untick it.")
            )
        for at in list(layout.skills):
            texts = layout.cells_under(at)
            if texts and not any(reads(self.parse, text) for text in texts):
                self._set_aside(at, texts[0])

    def _refuse_levels(self, at: int) -> None:
        if not self.rules.has_levels and self.layout.details.get(at) in columns.OF_LEVELS:
            del self.layout.details[at]
            self.not_skills.append(at)
            raise Refusal(
                _("This campaign has no levels, classes or XP. Leave it out or make it a field.")
            )

    def _set_aside(self, at: int, first: str) -> None:
        """A column such as Remarks is one fault, however long it is."""
        self.not_skills.append(at)
        del self.layout.skills[at]
        try:
            self.parse(first)
        except Refusal as refusal:
            cause = _("{cause} If it is not a skill, leave it out or make it a field.").format(
                cause=refusal
            )
            number = next(n for n, row in self.layout.body.items() if row.get(at) == first)
            self._fault(number, at, Refusal(cause, refusal.rule))

    def _read_member(self, number: int, row: dict[int, str]) -> Member:
        details, skills = self.layout.details, self.layout.skills
        member = Member(skills=dict.fromkeys(skills.values()))
        for at, text in row.items():
            if is_blank(text) and not (self.layout.is_download and details.get(at) == "name"):
                continue
            try:
                if at in details:
                    self._read_detail(member, details[at], text)
                elif field := self.layout.fields.get(at):
                    member.fields[field.name] = self._read_field(field, text)
                elif at in skills:
                    member.skills[skills[at]] = self.parse(text)
                    if self.rules.levels.has_slots and text.endswith(CHOSEN):
                        member.chosen.append(skills[at])
                    if self.rules.growth and text.endswith(TICK):
                        member.ticked.append(skills[at])
            except Refusal as refusal:
                self._fault(number, at, refusal)
        is_thief = looks_like_thief(member.details.get("class_name", ""))
        if is_thief and self.rules.levels.has_thieves and "thief" not in details.values():
            member.details["thief"] = True
        at = next(at for at, key in details.items() if key == "name")
        with self._cell(number, at):
            self._check(member, named=bool(member.name) or not is_blank(row.get(at, "")))
            if len(row) == 1 and member.name:
                self._check_lone(member.name)
        return member

    def _read_detail(self, member: Member, key: str, text: str) -> None:
        _refuse_error(text)
        if columns.is_score(key):
            member.details[key] = columns.score(text)
            return
        value = COLUMNS[key].read(text)
        if key == "player" and self._is_nobody(value):
            return
        if key == "xp":  # an XP mark column outranks the mark in 1,801/2,400
            member.details = value | member.details
            if "%" in text and "xp_bonus" not in value:
                self._note_shortened("XP", text, figure(value["xp"]))
            return
        if key in ("hp", "hp_max"):
            said = value if key == "hp" else HitPoints(None, value)
            key, value = "hp", _together(said, member.details.get("hp", said))
        member.details[key] = value

    def _is_nobody(self, player: str) -> bool:
        words = re.findall(r"[^\s/()?]+", player.replace(".", ""))
        return fold(player) not in self._seats and {*map(vocabulary.bare, words)} <= self._nobody

    def _read_field(self, field: SheetField, text: str) -> str:
        _refuse_error(text)
        if (field.name, text) in self.field_columns.choices.held:
            return text
        value = read_cell(field, text)
        is_shortened = field.kind not in (FieldKind.TEXT, FieldKind.POOL) and re.search(
            r"[(\[/]", text
        )
        if is_shortened:
            self._note_shortened(field.name, text, value)
        return value

    def _note_shortened(self, heading: str, text: str, value: str) -> None:
        """The preview shows one such cell of each column."""
        if heading not in self._shortened:
            self._shortened.add(heading)
            self.layout.read_as.append((text, value))

    def _check_lone(self, name: str) -> None:
        """A name with nothing beside it, such as Retainers, where the others have a class."""
        keys = {*self.layout.details.values()}
        others = any(len(row) > 1 for row in self.layout.body.values())
        if others and {"class_name", "level"} <= keys:
            advice = _(
                "{text} looks like a title. Delete it, or give it a Level if it is a character."
            )
            raise Refusal(advice.format(text=quoted(name)))

    def _check(self, member: Member, named: bool) -> None:
        name = fold(member.name)
        if not named:
            raise Refusal(
                _("This character has no name. Give them one, or delete the column.")
                if self.swap
                else _("This character has no name. Give them one, or delete the row.")
            )
        if name and spelling(member.name) in self._names:
            raise Refusal(
                _("{name} is here twice. Rename one, or delete one.").format(name=member.name)
            )
        self._names.add(spelling(member.name))
        is_total = _is_total(name, exactly=self.layout.is_download)
        if is_total and member.details.keys().isdisjoint(NOT_SUMMED):
            raise Refusal(
                _(
                    "{text} looks like a sum. Delete the column, or give it a Player if it is a "
                    "character."
                ).format(text=quoted(member.name))
                if self.swap
                else _(
                    "{text} looks like a sum. Delete the row, or give it a Player if it is a "
                    "character."
                ).format(text=quoted(member.name))
            )
        if (count := len(member.trained)) > limits.SKILLS_ON_SHEET:
            raise Refusal(
                _(
                    "{name} has {count} skills, and a sheet holds {most_skills}. Leave some out."
                ).format(name=member.name, count=count, most_skills=limits.SKILLS_ON_SHEET)
            )
        if len(member.chosen) > (slots := member.details.get("slots", self.slots_of(member.name))):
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
        """A refusal raised in the block is this cell's fault."""
        try:
            yield
        except Refusal as refusal:
            self._fault(number, at, refusal)

    def _fault(self, number: int, at: int, refusal: Refusal) -> None:
        self.faults.append(Fault(self.layout.address(number, at), str(refusal), refusal.rule))
        if len(self.faults) >= MOST_FAULTS:
            raise Refusal(_("There may be more. Mend these first.")) from None


def _is_total(name: str, exactly: bool) -> bool:
    """Whether a name heads a row of sums. “Party total” does, unless it must match `exactly`."""
    words = [vocabulary.bare(name)] if exactly else vocabulary.bare(name).split()
    return any(vocabulary.bare(each) in words for each in in_any_language(vocabulary.totals))


def _refuse_unsaved(text: str) -> None:
    if text == columns.UNSAVED:
        raise Refusal(
            _(
                "This is a formula with no saved result. Open the file in a spreadsheet "
                "program and save it again, or type the value."
            )
        )


def _refuse_error(text: str) -> None:
    _refuse_unsaved(text)
    if columns.ERROR.fullmatch(text):
        advice = _("{text} is a formula’s error. Mend the formula, or type the value.")
        raise Refusal(advice.format(text=quoted(text)))


def _together(one: HitPoints, other: HitPoints) -> HitPoints:
    if len({one.full, other.full} - {None}) > 1:
        raise Refusal(_("HP and Max HP disagree about the full HP. Mend one, or leave one out."))
    return HitPoints(*(b if a is None else a for a, b in zip(one, other, strict=True)))
