"""From a file or pasted text to cells. Empty rows stay, so that each cell keeps its address."""

import csv
import io
import json
import re
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from pathlib import Path
from typing import NamedTuple

import charset_normalizer
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign import limits
from rules.refusal import Refusal
from rules.words import figure, listed
from sheets.spreadsheets import tabs
from sheets.spreadsheets.columns import likely, quoted

Cells = list[list[str]]

ROWS, COLUMNS = 2_000, 2_000
CELLS = 2_000_000  # in a text, the empty ones too
WORKBOOK_SECONDS = 10
TOP = 50  # how far down, or across, the headings are looked for
MOST_GUESSED = 12  # words that are shown
INSTEAD = gettext_lazy("Copy just the party’s cells, and paste them or save them as CSV.")
UNREADABLE = gettext_lazy(
    "That is not a spreadsheet that Skillbook can read: it may be damaged, "
    "locked with a password, in an encoding older than Unicode, or another kind of file. "
    "Save it again as “CSV UTF-8”, xlsx or ods."
)
TOO_HEAVY = format_lazy(
    gettext_lazy("That is over {megabytes} MB. {advice}"),
    megabytes=limits.SPREADSHEET_BYTES // limits.MB,
    advice=INSTEAD,
)
TOO_BIG = format_lazy(
    gettext_lazy("That sheet is too big: it may have a stray cell far away. {advice}"),
    advice=INSTEAD,
)


class Sheet(NamedTuple):
    """What is in a hidden row or column is not among its `cells`. Those count from 0."""

    cells: Cells
    hidden_rows: Sequence[int] = ()
    hidden_columns: Sequence[int] = ()
    guessed: Sequence[str] = ()  # words that another encoding would spell otherwise

    def notes(self) -> Iterator[str]:
        if self.guessed:
            yield _(
                "This file is not Unicode, so it was read as Western European (Windows-1252). "
                "Check its words, such as: {words}. If they look wrong, save it as “CSV UTF-8” or "
                "xlsx and choose it again."
            ).format(words=listed(self.guessed))
        if self.hidden_rows:
            rows = _runs(self.hidden_rows, lambda at: str(at + 1))
            yield _("Hidden rows are left out: {rows}.").format(rows=rows)
        if self.hidden_columns:
            columns = _runs(self.hidden_columns, letter)
            yield _("Hidden columns are left out: {columns}.").format(columns=columns)


def _runs(places: Sequence[int], name: Callable[[int], str]) -> str:
    """Neighbours are given as one run, by its first and last."""
    every = set(places)
    firsts = (name(at) for at in places if at - 1 not in every)
    lasts = (name(at) for at in places if at + 1 not in every)
    return ", ".join(a if a == b else f"{a}–{b}" for a, b in zip(firsts, lasts, strict=True))


def from_file(data: bytes) -> Sheet:
    if len(data) > limits.SPREADSHEET_BYTES:
        raise Refusal(str(TOO_HEAVY))
    if data.startswith(b"PK\x03\x04"):
        return _from_workbook(data)
    # Fantasy names look like noise to its statistics. With next to no sample to judge, it takes
    # the first of these encodings that fits every byte.
    decoded = charset_normalizer.from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=10,
        preemptive_behaviour=False,
    ).best()
    if decoded is None:
        raise Refusal(str(UNREADABLE))
    cells = from_text(str(decoded), pasted=False)
    return Sheet(cells, guessed=_beyond_ascii(cells) if decoded.encoding == "cp1252" else ())


def _beyond_ascii(cells: Cells) -> list[str]:
    """The first such words. Those of the first columns lead, as the names are usually there."""
    texts = (cell for column in zip_longest(*cells, fillvalue="") for cell in column)
    words = dict.fromkeys(word for text in texts for word in text.split() if not word.isascii())
    return [quoted(word) for word in islice(words, MOST_GUESSED)]


def from_text(text: str, pasted: bool = True) -> Cells:
    """The separator is the one that brings out the most headings."""
    text = re.sub(r"\r\n?", "\n", text.lstrip("\N{BYTE ORDER MARK}"))
    sample = text[: csv.field_size_limit()]
    separator = max("\t,;|", key=lambda by: len(_headings(_csv_rows(sample, by, strict=False))))
    if _count_cells(text, separator) > CELLS:
        raise Refusal(str(TOO_BIG))
    if separator == "\t":
        return _trimmed(tabs.rows(text, pasted))
    return _trimmed(_csv_rows(text, separator, strict=True))


def _count_cells(text: str, by: str) -> int:
    """Roughly, and far more cheaply than reading them: the breaks outside quotation marks."""
    count = is_inside = 0
    for start in range(0, len(text), 2**16):
        pieces = text[start : start + 2**16].split('"')
        outside = "".join(pieces[is_inside::2])
        count += outside.count(by) + outside.count("\n")
        is_inside = (is_inside + len(pieces) - 1) % 2
    return count


def _csv_rows(text: str, by: str, strict: bool) -> Iterator[list[str]]:
    number, lines = 1, (line[0] for line in re.finditer(".*\n|.+", text))
    try:
        for row in csv.reader(lines, delimiter=by, skipinitialspace=True, strict=strict):
            yield row
            number += 1
    except csv.Error:
        raise Refusal(
            _(
                "Row {row} has a cell that starts with a quotation mark and does not end "
                "with one, or that is far too long. Mend that cell."
            ).format(row=figure(number))
        ) from None


def _from_workbook(data: bytes) -> Sheet:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise Refusal(str(UNREADABLE)) from None
    most = limits.SPREADSHEET_BYTES
    if unpacked > most:
        raise Refusal(
            _("That unpacks to over {megabytes} MB. {advice}").format(
                megabytes=most // limits.MB, advice=INSTEAD
            )
        )
    too_big = Refusal(str(TOO_BIG))
    script, root = [sys.executable, "-m", "sheets.spreadsheets.workbook"], Path(__file__).parents[2]
    try:
        ran = subprocess.run(
            script, cwd=root, input=data, capture_output=True, timeout=WORKBOOK_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise too_big from None
    if len(ran.stdout) > most or re.search(rb"(?i)memory|cell limit", ran.stderr):
        raise too_big
    if ran.returncode:
        raise Refusal(str(UNREADABLE))
    sheets = {name: Sheet(*found) for name, found in json.loads(ran.stdout).items()}
    parties = [name for name, sheet in sheets.items() if "name" in _headings(sheet.cells)]
    if len(parties) > 1:
        raise Refusal(
            _("The sheets {sheets} each have a Name heading. {advice}").format(
                sheets=listed(parties), advice=INSTEAD
            )
        )
    sheet = sheets[parties[0]] if parties else next(iter(sheets.values()), Sheet([]))
    return sheet._replace(cells=_trimmed(sheet.cells))


def _headings(rows: Iterable[list[str]]) -> set[str]:
    return {key for row in islice(rows, TOP) for key in likely(row[:TOP])} - {""}


def _trimmed(rows: Iterable[list[str]]) -> Cells:
    cells = []
    for number, row in enumerate(rows, 1):
        while row and not row[-1].strip():
            row.pop()
        if row and (number > ROWS or len(row) > COLUMNS):
            raise Refusal(
                _(
                    "There is something far away, in row {number}, column {column}. A "
                    "campaign holds {most} characters, and a sheet {most_skills} skills. "
                    "{advice}"
                ).format(
                    number=figure(number),
                    column=letter(len(row) - 1),
                    most=limits.CHARACTERS,
                    most_skills=limits.SKILLS_ON_SHEET,
                    advice=INSTEAD,
                )
            )
        if any("\0" in cell for cell in row):
            raise Refusal(
                _("Row {number} has bytes in it that are not text. {advice}").format(
                    number=figure(number), advice=UNREADABLE
                )
            )
        if number <= ROWS:
            cells.append([cell.replace("\r\n", "\n").strip() for cell in row])
    while cells and not cells[-1]:
        cells.pop()
    if not cells:
        raise Refusal(
            _("There is nothing in that. Choose a file with the party in it, or paste it.")
        )
    return cells


def as_text(cells: Cells) -> str:
    """As a spreadsheet would copy them, unless a tab in a cell would leave that in doubt."""
    by = "," if any("\t" in cell for row in cells for cell in row) else "\t"
    text, width = io.StringIO(), max(map(len, cells))
    csv.writer(text, delimiter=by).writerows(row + [""] * (width - len(row)) for row in cells)
    return text.getvalue()


def letter(column: int) -> str:
    """What a spreadsheet calls the column at this index: A, B, … Z, AA."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
