"""Which columns fill fields, and which fields a spreadsheet brings with it."""

import re
from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from campaign import limits
from rules.abilities import ABILITIES, USUAL, Ability
from rules.language import in_each_language
from rules.names import fold
from sheets.fields.definitions import check_name, old_school, stand_in
from sheets.fields.pools import Pool
from sheets.fields.values import scale
from sheets.models import FieldKind, SheetField
from sheets.spreadsheets import columns, vocabulary
from sheets.spreadsheets.layout import Layout, reads

INITIALS = {"d": "death", "w": "wands", "p": "paralysis", "b": "breath", "s": "spells"}


class FieldChoices(NamedTuple):
    have: Collection[SheetField] = ()  # the campaign's
    asked: Collection[int] = ()  # columns that the GM wants made into fields
    as_skills: bool = False  # the GM has turned down the old-school set
    held: Collection[tuple[str, str]] = ()  # stored (name, value) pairs, which are read as they are
    abilities: Collection[Ability] = USUAL  # the campaign's


def read_cell(field: SheetField, text: str) -> str:
    """As it is stored."""
    if field.kind == FieldKind.TEXT:
        return columns.line(text)
    if field.dice == "d100":
        text = text.removesuffix("%").rstrip()
    if field.kind == FieldKind.POOL:
        parts = [columns.number(part, 0, limits.FIELD_NUMBER) for part in columns.out_of_cell(text)]
        Pool.checked(field.name, parts[0], parts[-1])
        return "/".join(map(str, parts))  # what one number means depends on the sheet
    return str(columns.number(columns.without_aside(text, columns.FIELD), *scale(field)))


class FieldColumns:
    """`skills` are the campaign's, folded, and `parse` reads a skill's value."""

    def __init__(
        self,
        layout: Layout,
        kept: Collection[int],
        choices: FieldChoices,
        skills: Collection[str],
        parse: Callable[[str], int],
    ) -> None:
        self.layout, self.choices, self.parse, self.skills = layout, choices, parse, skills
        self.names = {at: fold(layout.headings[at][: columns.LONGEST]).rstrip(":") for at in kept}
        self.have = {_key(field): field for field in choices.have}
        if not layout.is_download:
            self._take_usual_names()
        self.traits = layout.words(vocabulary.traits)
        self.traits_or_skills = layout.words(vocabulary.traits_or_skills)
        self.after_skills = _after_skills(layout)
        self.abilities = {
            fold(name).rstrip(":"): each
            for each in choices.abilities
            for name in (each.label, each.key)
            if name not in ABILITIES
        }
        self.usual: dict[str, SheetField] = {}
        for field in _old_school_like(self.names.values()):
            if not (own := stand_in(field.name, choices.have)):
                if _key(field) not in self.abilities:
                    self.usual[_key(field)] = field
            elif _key(field) not in skills:
                self.have.setdefault(_key(field), own)
        self.new: list[SheetField] = []
        self.offered = self._old_school_columns(skills)
        if self.offered and not choices.as_skills:
            others = {*skills, *(name for at, name in self.names.items() if at not in self.offered)}
            self.new = [field for name, field in self.usual.items() if name not in others]

    def ability_of(self, at: int) -> Ability | None:
        """One that the GM has named or added. The usual six are known columns."""
        if self.layout.is_download and at not in self.after_skills:
            return None
        heading = fold(self.layout.headings[at][: columns.LONGEST]).rstrip(":")
        if heading in self.skills and at not in self.after_skills and self._all(self.parse, at):
            return None
        return self.abilities.get(heading) or self.abilities.get(self.names[at])

    def field_of(self, at: int) -> SheetField | None:
        name = self.names[at]
        if not name or columns.known(self.layout.headings[at]):
            return None
        if field := self.have.get(name):
            is_skill = not self._fits(field, at) and self._all(self.parse, at)
            return None if is_skill else field
        if at in self.offered and not self.choices.as_skills:
            return self.usual[name]
        return self._make(at) if at in self.choices.asked or self._is_no_skill(at) else None

    def _take_usual_names(self) -> None:
        """Armour Class is AC, unless either name is in use."""
        taken = {*self.skills, *self.have}
        others = {
            heading: fold(name)
            for language in reversed(in_each_language(vocabulary.old_school_headings))
            for heading, name in language.items()
        }
        if INITIALS.keys() <= {*self.names.values()}:
            others |= INITIALS
        for at, name in self.names.items():
            usual = others.get(vocabulary.bare(name))
            if usual and name not in taken and usual not in {*self.skills, *self.names.values()}:
                self.names[at] = usual

    def _is_no_skill(self, at: int) -> bool:
        """Whether it is a field without the GM's saying so, as Alignment is."""
        heading = self.layout.headings[at][: limits.NAME]
        if self.names[at] in self.skills or self.names[at].startswith(columns.SKILL.lower()):
            return False
        if at in self.after_skills:  # where somebody may have added a skill
            return self._are_numbers(at) or not self._all(self.parse, at)
        if self.layout.is_download or not self.layout.cells_under(at):
            return False
        if vocabulary.bare(heading) in self.traits_or_skills:
            return not any(reads(self.parse, text) for text in self.layout.cells_under(at))
        return vocabulary.bare(heading) in self.traits and not self._are_plainly_skills(at)

    def _are_plainly_skills(self, at: int) -> bool:
        """As NOVICE+VER and 45% are, while 8, 4+2 and d8 could be Morale, HD and Damage."""
        is_plain = any(re.search(r"[^\W\d]{3}|[%*]", text) for text in self.layout.cells_under(at))
        return is_plain and self._all(self.parse, at)

    def _are_numbers(self, at: int) -> bool:
        """Whether its cells are bare numbers, so that a number field would lose nothing."""
        texts, read = self.layout.cells_under(at), partial(read_cell, SheetField())
        return all(re.fullmatch(r"[-−]?[\d,. ]+", text) for text in texts) and self._all(read, at)

    def _old_school_columns(self, skills: Collection[str]) -> list[int]:
        found = [
            at
            for at, name in self.names.items()
            if name in self.usual and name not in skills and self._fits(self.usual[name], at)
        ]
        numbers = [at for at in found if self.usual[self.names[at]].kind != FieldKind.TEXT]
        # A download has the whole set or none, so a lone Move in one is a skill.
        return found if len(numbers) > self.layout.is_download else []

    def _make(self, at: int) -> SheetField:
        field = SheetField(name=columns.line(self.layout.headings[at]).rstrip(":"))
        texts = self.layout.cells_under(at)
        if texts and all(" of " in text and Pool.stored(text) for text in texts):
            field.kind = FieldKind.POOL
        elif not (texts and self._are_numbers(at)):
            field.kind = FieldKind.TEXT
        check_name(field.name, [*self.choices.have, *self.new], self.choices.abilities)
        self.new.append(field)
        return field

    def _fits(self, field: SheetField, at: int) -> bool:
        """Whether any of its cells does, so that one slip is named as that cell's fault."""
        texts = self.layout.cells_under(at)
        fitting = (reads(partial(read_cell, field), text) for text in texts)
        return not texts or any(fitting)

    def _all(self, read: Callable[[str], object], at: int) -> bool:
        return all(reads(read, text) for text in self.layout.cells_under(at))


def _after_skills(layout: Layout) -> set[int]:
    """The columns of a download that are its fields: those after its skills and its divider."""
    places = {columns.known(heading): at for at, heading in layout.headings.items()}
    divider = places.get(columns.divider(has_levels="level" in places), 0)
    if layout.is_download and divider > places["notes"]:
        return {at for at in layout.headings if at > divider}
    return set()


def _old_school_like(names: Collection[str]) -> list[SheetField]:
    """In the language that most of these headings are in, or else the reader's."""
    sets = [
        [SheetField(**each) for each in said]
        for said in (old_school(), *in_each_language(old_school))
    ]
    return max(sets, key=lambda fields: sum(_key(field) in names for field in fields))


def _key(field: SheetField) -> str:
    return fold(field.name).rstrip(":")
