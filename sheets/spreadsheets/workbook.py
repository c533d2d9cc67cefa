"""A script: an xlsx or ods file on standard input, its visible sheets as JSON on standard output.

Calamine sets aside memory for every cell between the first and the last, and aborts its process
if there is not enough. One stray cell in the far corner would stop the server, so it runs apart.
"""

import io
import json
import re
import sys
import zipfile
from collections.abc import Sequence
from contextlib import suppress

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from sheets.spreadsheets import percentages
from sheets.spreadsheets.hidden import Hidden, hidden_in

MEMORY_BYTES = 2**29
ROWS = 100_000
ODS_ERROR = b' office:string-value="" calcext:value-type="error"'
# A cell of an xlsx file, as far as the end of its formula and of a result that is empty.
NO_RESULT = re.compile(
    rb"<(?P<ns>(?:\w+:)?)c(?P<attributes>\s[^<>]*|)>\s*<(?P=ns)f\b[^<>]*(?:/>|>[^<]*</(?P=ns)f>)"
    rb"\s*(?P<empty><(?P=ns)v\s*(?:/>|></(?P=ns)v>)\s*)?(?=</)"
)
ODS_NO_RESULT = re.compile(
    rb"<table:table-cell(?![^<>]*value-type=)(?=[^<>]*table:formula=)(?=[^<>]*(?:/>|></))"
)
CELL_TYPE = re.compile(rb"""\st=["'](\w+)["']""")
UNSAVED = b"#UNSAVED!"


def _shown(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _unsaved(cell: re.Match[bytes]) -> bytes:
    if cell["empty"] and CELL_TYPE.findall(cell["attributes"]) == [b"str"]:
        return cell[0]  # its result is the empty text
    ns, attributes = cell["ns"], CELL_TYPE.sub(b"", cell["attributes"])
    return b'<%bc%b t="str"><%bv>%b</%bv>' % (ns, attributes, ns, UNSAVED, ns)


def _with_errors_as_text(data: bytes) -> io.BytesIO:
    """Calamine reads #REF!, or a formula with no result, as empty: it would pass for untrained."""
    as_text = b' office:value-type="string" office:string-value="%b"' % UNSAVED
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(copy, "w") as new:
        percent = percentages.styles_in(old)
        for name in old.namelist():
            part = NO_RESULT.sub(_unsaved, percentages.as_text(old.read(name), percent))
            part = re.sub(rb"""(<(?:\w+:)?c\s[^<>]*)\bt=["']e["']""", rb'\1t="str"', part)
            part = ODS_NO_RESULT.sub(lambda cell: cell[0] + as_text, part)
            new.writestr(name, part.replace(ODS_ERROR, b""))
    copy.seek(0)
    return copy


def _visible(rows: Sequence[Sequence[object]], hidden: Hidden) -> object:
    """The cells with the hidden ones emptied, and the rows and columns that lost something so."""
    hidden_rows = _within(hidden.rows, len(rows))
    hidden_columns = _within(hidden.columns, max(map(len, rows), default=0))
    cells, lost_rows, lost_columns = [], [], set()
    for number, row in enumerate(rows):
        texts = [_shown(value) for value in row] if row.count("") < len(row) else []
        if texts and number in hidden_rows:
            lost_rows.append(number)
            texts = []
        for at, text in enumerate(texts):
            if text and at in hidden_columns:
                lost_columns.add(at)
                texts[at] = ""
        cells.append(texts)
    return cells, lost_rows, sorted(lost_columns)


def _within(spans: list[range], count: int) -> set[int]:
    return {at for span in spans for at in range(span.start, min(span.stop, count))}


def main() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # macOS has no such limit
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    file = _with_errors_as_text(sys.stdin.buffer.read())
    book = CalamineWorkbook.from_filelike(file)
    hidden, sheets = hidden_in(zipfile.ZipFile(file)), {}
    for sheet in book.sheets_metadata:
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet:
            cells = book.get_sheet_by_name(sheet.name)
            if cells.end and cells.end[0] > ROWS:
                raise MemoryError
            rows = cells.to_python(skip_empty_area=False)
            sheets[sheet.name] = _visible(rows, hidden[sheet.name])
    sys.stdout.buffer.write(json.dumps(sheets, ensure_ascii=False).encode())


if __name__ == "__main__":
    main()
