"""Which rows and columns a workbook hides. Calamine reads the cells, and does not tell.

Hiding, filtering and collapsing a group all count, and so does a size of nothing.
"""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import iterparse
from zipfile import ZipFile

NOTHING = re.compile(r"0*\.?0+[a-z]*")  # as a size, such as 0 or 0.000cm
LAST_COLUMN = 16_384


class Hidden(NamedTuple):
    """Counted from 0."""

    rows: list[range]
    columns: list[range]


def hidden_in(book: ZipFile) -> dict[str, Hidden]:
    """By the sheet's name."""
    if "content.xml" in book.namelist():
        return _in_ods(book)
    parts = {
        said["Id"]: posixpath.normpath(posixpath.join("/xl", said["Target"])).lstrip("/")
        for tag, said in _tags(book, "xl/_rels/workbook.xml.rels")
        if tag == "Relationship"
    }
    sheets = (said for tag, said in _tags(book, "xl/workbook.xml") if tag == "sheet")
    return {said["name"]: _in_xlsx(book, parts[said["id"]]) for said in sheets if said.get("id")}


def _in_xlsx(book: ZipFile, part: str) -> Hidden:
    hidden, row, usual_width, sized = Hidden([], []), 0, "", set[int]()
    for tag, said in _tags(book, part):
        is_hidden = said.get("hidden") in ("1", "true")
        if tag == "sheetFormatPr":
            usual_width = said.get("defaultColWidth", "")
        elif tag == "row":
            row = int(said.get("r", row + 1))
            if is_hidden or NOTHING.fullmatch(said.get("ht", "")):
                hidden.rows.append(range(row - 1, row))
        elif tag == "col" and "min" in said:
            span = range(int(said["min"]) - 1, min(int(said["max"]), LAST_COLUMN))
            sized.update(span)
            if is_hidden or NOTHING.fullmatch(said.get("width", "")):
                hidden.columns.append(span)
    # Excel hides all but a few columns by giving the others no width. Some programs write 0 for
    # no particular width, and then size none.
    if sized and NOTHING.fullmatch(usual_width):
        hidden.columns.extend(range(at, at + 1) for at in range(LAST_COLUMN) if at not in sized)
    return hidden


def _in_ods(book: ZipFile) -> dict[str, Hidden]:
    sheets: dict[str, Hidden] = {}
    style, no_size, groups_shown, depth = "", set(), [], 0
    for tag, said in _tags(book, "content.xml"):
        if tag == "style":
            style = said.get("name", "")
        elif NOTHING.fullmatch(said.get("column-width") or said.get("row-height", "")):
            no_size.add(style)
        elif tag in ("table", "/table"):  # a chart or a cell may have a table of its own
            depth += 1 if tag == "table" else -1
            if (tag, depth) == ("table", 1):
                hidden = sheets[said.get("name", "")] = Hidden([], [])
                counts = {"rows": 0, "columns": 0}
        elif tag in ("table-row-group", "table-column-group"):
            groups_shown.append(said.get("display") != "false")
        elif tag in ("/table-row-group", "/table-column-group"):
            groups_shown.pop()
        elif tag in ("table-row", "table-column") and depth == 1:
            way = "rows" if tag == "table-row" else "columns"
            span = range(counts[way], counts[way] + int(said.get(f"number-{way}-repeated", 1)))
            counts[way] = span.stop
            is_shown = said.get("visibility", "visible") == "visible" and all(groups_shown)
            if not is_shown or said.get("style-name") in no_size:
                getattr(hidden, way).append(span)
    return sheets


def _tags(book: ZipFile, part: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Each tag with its attributes, and then as "/tag" where it ends. Namespaces are dropped."""
    with book.open(next(name for name in book.namelist() if name.lower() == part.lower())) as xml:
        for event, element in iterparse(xml, ("start", "end")):
            tag = element.tag.rpartition("}")[2]
            if event == "start":
                yield tag, {name.rpartition("}")[2]: value for name, value in element.items()}
            else:
                yield f"/{tag}", {}
                element.clear()
