"""Where the headings and the characters are among some cells, and what each heading means."""

from collections import Counter
from collections.abc import Callable, Collection
from functools import partial
from itertools import islice, zip_longest

from django.utils.translation import gettext as _

from campaign import limits
from rules.abilities import LOWEST, Ability
from rules.names import fold, spelling
from rules.refusal import Refusal
from rules.words import figure
from sheets.models import SheetField
from sheets.spreadsheets import columns
from sheets.spreadsheets.cells import TOP, Cells, letter
from sheets.spreadsheets.columns import COLUMNS, known, likely
from sheets.spreadsheets.vocabulary import heading_for, is_name, words_for

RULED = "-–—=_`~:"  # a row of nothing but these is a line drawn across


def swapped(cells: Cells) -> Cells:
    return [list(row) for row in zip_longest(*cells, fillvalue="")]


def count_headings(row: Collection[str]) -> int:
    return len(set(likely(row)) - {""})


def _top(rows: dict[int, dict[int, str]]) -> int | None:
    """The first row with Name among its headings, or else the likeliest with a word for it."""

    def likelihood(number: int) -> tuple[int, bool]:
        texts = rows[number].values()
        return count_headings(texts) + ("name" in map(known, texts)), len(texts) > 1

    for number, row in rows.items():
        if "name" in map(known, row.values()) and count_headings(row.values()) > 1:
            return number
    named = (number for number, row in islice(rows.items(), TOP) if any(map(is_name, row.values())))
    return max(named, key=likelihood, default=None)


def looks_swapped(cells: Cells) -> bool:
    """Whether the headings run down the side."""

    def most_headings(rows: Cells) -> int:
        named = (row for row in rows if any(map(is_name, row)))
        return max(map(count_headings, named), default=0)

    corner = [row[:TOP] for row in cells[:TOP]]
    return most_headings(swapped(corner)) > most_headings(corner)


class Layout:
    """`headings` has every column in use, by its index, and `body` the rows below them.

    A column that has been read is in `details`, with its key, in `fields` or in `skills`.
    """

    def __init__(self, cells: Cells, swap: bool) -> None:
        self.swap = swap
        rows = {
            number: {at: text[columns.is_guarded(text) :] for at, text in enumerate(row) if text}
            for number, row in enumerate(swapped(cells) if swap else cells)
            if "".join(row).strip(RULED)
        }
        self.top = _top(rows)
        header = {} if self.top is None else rows[self.top]
        below = {} if self.top is None else {n: r for n, r in rows.items() if n > self.top}
        self.body = {number: row for number, row in below.items() if row != header}
        in_use = sorted(set(header).union(*self.body.values()))
        self.headings = {at: header.get(at, "") for at in in_use}
        self.likely = dict(zip(in_use, likely(self.headings.values()), strict=True))
        self.is_download = columns.is_download(header.values())
        self.details: dict[int, str] = {}
        self.skills: dict[int, str] = {}
        self.fields: dict[int, SheetField] = {}
        self.read_as: list[tuple[str, str]] = []  # Gold as Coin, say
        self._seen: dict[tuple[str, str], int] = {}

    def column_name(self, at: int) -> str:
        if self.swap:
            return _("row {number}").format(number=at + 1)
        return _("column {letter}").format(letter=letter(at))

    def address(self, number: int, at: int) -> str:
        """As it was before any swap."""
        row, column = (at, number) if self.swap else (number, at)
        where = _("Row {row}, column {column}").format(row=row + 1, column=letter(column))
        heading = " ".join(self.headings[at][: limits.NAME].split())
        return f"{where} ({heading})" if heading else where

    def identities(self) -> dict[int, tuple[str, int]]:
        """What tells each column from the others, wherever it is moved to."""
        found, counts = {}, Counter[str]()
        for at, heading in self.headings.items():
            counts[name := fold(heading[: limits.NAME])] += 1
            found[at] = name, counts[name]
        return found

    def words(self, among: Callable[[], str]) -> set[str]:
        return words_for(self.headings.values(), among)

    def cells_under(self, at: int) -> list[str]:
        texts = (row.get(at, "") for row in self.body.values())
        return [text for text in texts if not columns.is_blank(text)]

    def check_size(self) -> None:
        if self.top is None:
            raise Refusal(_("No cell says Name. Put that heading above the characters’ names."))
        if not self.body:
            raise Refusal(
                _("Nobody follows the headings. Give each character a column.")
                if self.swap
                else _("Nobody follows the headings. Give each character a row.")
            )
        if len(self.body) > limits.CHARACTERS:
            raise Refusal(
                _(
                    "That is {count} characters, and a campaign holds {most}. Bring in fewer."
                ).format(count=figure(len(self.body)), most=limits.CHARACTERS)
            )

    def meaning(
        self, at: int, kept: Collection[int], skills: Collection[str], parse: Callable[[str], int]
    ) -> str:
        """A column's key, or nothing for a skill. `skills` are the campaign's, folded."""
        heading = self.headings[at]
        if known(heading) or not (key := self.likely[at]):
            return known(heading)
        is_skill = (
            self.is_download
            or fold(columns.line(heading)) in skills
            or key in (known(self.headings[other]) for other in kept)
            or self._holds_skills(at, key, parse)
        )
        return "" if is_skill else key

    def _holds_skills(self, at: int, key: str, parse: Callable[[str], int]) -> bool:
        texts, column = self.cells_under(at), COLUMNS[key]
        if not texts or not all(reads(parse, text) for text in texts):
            return False
        # A Strength of 2 is likelier to be a skill's pips than a score.
        read = partial(columns.score, low=LOWEST) if columns.is_score(key) else column.read
        return column.is_text or not all(reads(read, text) for text in texts)

    def take(self, at: int, key: str) -> None:
        """Read a column's heading as this key's, or as a skill's."""
        heading = self.headings[at]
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
        self._claim(at, key, spelling(skill))
        (self.details if key else self.skills)[at] = key or skill
        if key and fold(heading).rstrip(":") != fold(heading_for(key)):
            self.read_as.append((heading, heading_for(key)))

    def take_score(self, at: int, ability: Ability) -> None:
        self.details[at] = key = columns.score_key(ability.key)
        self._claim(at, key, "")

    def take_field(self, at: int, field: SheetField) -> None:
        self._claim(at, "field", field.name)
        self.fields[at] = field
        if fold(self.headings[at]).rstrip(":") != fold(field.name).rstrip(":"):
            self.read_as.append((self.headings[at], field.name))

    def _claim(self, at: int, key: str, name: str) -> None:
        if (first := self._seen.setdefault((key, name), at)) != at:
            raise Refusal(
                _("Row {row} has this heading too. Rename one, or leave one out.").format(
                    row=first + 1
                )
                if self.swap
                else _(
                    "Column {column} has this heading too. Rename one, or leave one out."
                ).format(column=letter(first))
            )


def reads(read: Callable[[str], object], text: str) -> bool:
    try:
        read(text)
    except Refusal:
        return False
    return True
