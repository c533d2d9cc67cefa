"""A script: an xlsx or ods file on standard input, its visible sheets as JSON on standard output.

Calamine sets aside memory for every cell between the first and the last, and aborts its process
if there is not enough. One stray cell in the far corner would stop the server, so it runs apart.
"""

import io
import json
import re
import sys
import zipfile
from contextlib import suppress

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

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
        for name in old.namelist():
            part = NO_RESULT.sub(_unsaved, old.read(name))
            part = re.sub(rb"""(<(?:\w+:)?c\s[^<>]*)\bt=["']e["']""", rb'\1t="str"', part)
            part = ODS_NO_RESULT.sub(lambda cell: cell[0] + as_text, part)
            new.writestr(name, part.replace(ODS_ERROR, b""))
    copy.seek(0)
    return copy


def main() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # macOS has no such limit
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    book = CalamineWorkbook.from_filelike(_with_errors_as_text(sys.stdin.buffer.read()))
    sheets = {}
    for sheet in book.sheets_metadata:
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet:
            cells = book.get_sheet_by_name(sheet.name)
            if cells.end and cells.end[0] > ROWS:
                raise MemoryError
            rows = cells.to_python(skip_empty_area=False)
            sheets[sheet.name] = [
                [_shown(value) for value in row] if row.count("") < len(row) else [] for row in rows
            ]
    sys.stdout.write(json.dumps(sheets))


if __name__ == "__main__":
    main()
