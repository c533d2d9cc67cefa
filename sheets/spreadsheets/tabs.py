"""Cells between tabs, as spreadsheets copy them: a quotation mark may be part of the text."""

import re
from collections.abc import Iterator

from rules.language import any_of
from sheets.spreadsheets.vocabulary import name_headings

END = re.compile(r"[\t\n]|\Z")
OPENING = re.compile(' *"')
QUOTES = re.compile('"+')
CLOSING = re.compile(r" *(?=[\t\n]|\Z)")


def rows(text: str, pasted: bool) -> Iterator[list[str]]:
    """A tab between two quotation marks still ends a cell, unless only the reverse adds up."""
    # What is copied is quoted only if it must be, so a bare "Lucky" was typed like that.
    keep_bare = pasted and not re.search(rf'(?i)(^|[\t\n])"{any_of(name_headings)}"', text)

    def is_even(tabs_inside: bool) -> bool:
        return len({len(row) for row in _split(text, tabs_inside, keep_bare) if any(row)}) == 1

    return _split(text, '"' in text and is_even(True) and not is_even(False), keep_bare)


def _split(text: str, tabs_inside: bool, keep_bare: bool) -> Iterator[list[str]]:
    row, at = [], 0
    while at <= len(text):
        cell, end = _quoted(text, at)
        is_bare = not re.search(r'[\t\n",;]', cell)
        if not end or ("\t" in cell and not tabs_inside) or (cell and keep_bare and is_bare):
            end = next(END.finditer(text, at)).start()
            cell = text[at:end]
        row.append(cell)
        if not text.startswith("\t", end):
            yield row
            row = []
        at = end + 1


def _quoted(text: str, at: int) -> tuple[str, int]:
    """The text and the end of a cell that starts here, if it is quoted as in CSV."""
    if opening := OPENING.match(text, at):
        last = next((run for run in QUOTES.finditer(text, opening.end()) if len(run[0]) % 2), None)
        if last and (closing := CLOSING.match(text, last.end())):
            return text[opening.end() : last.end() - 1].replace('""', '"'), closing.end()
    return "", 0
