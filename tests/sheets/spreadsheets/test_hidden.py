"""What a workbook hides is left out, and is named."""

import io

import openpyxl
import pytest
from django.core.management import call_command

from tests.sheets.spreadsheets.samples import answer, ods, send, xlsx
from tests.sheets.spreadsheets.test_cells import prefixed, rewritten
from tests.sheets.spreadsheets.test_reading import faults, read
from tests.table import text

ROWS = [["Name", "Notes", "Gear", "XP"], ["Spy", "a", "b", 1], ["Ash", "secret", "secret", 2]]
SHOWN = {"Ash": {"XP": "2"}}


def changed(change, rows=ROWS):
    book, out = openpyxl.load_workbook(io.BytesIO(xlsx([["Loot"]], rows))), io.BytesIO()
    change(book.worksheets[1])
    book.move_sheet(book.worksheets[1], -1)
    book.save(out)
    return out.getvalue()


def collapse(sheet):
    sheet.column_dimensions.group("B", "C", hidden=True)
    sheet.row_dimensions.group(2, 2, hidden=True)
    sheet.column_dimensions["D"].collapsed = sheet.row_dimensions[3].collapsed = True
    sheet.column_dimensions.group("F", "XFD", hidden=True)


def in_xlsx(columns, row):
    def change(xml):
        return xml.replace(b"<sheetData>", columns + b"<sheetData>").replace(b'<row r="2"', row)

    return rewritten(xlsx(ROWS), "sheet1.xml", change)


def in_ods(columns, before, after=b"", styles=b""):
    def change(xml):
        head, *rows = xml.split(b'<table:table-row table:number-rows-repeated="1"')
        start = b"<table:table-row"
        head = head.replace(
            b"<office:automatic-styles/>",
            b'<office:automatic-styles xmlns:s="urn:oasis:names:tc:opendocument:xmlns:style:1.0">'
            + styles
            + b"</office:automatic-styles>",
        )
        first = b"<table:table-column/>" + columns + start
        return head + first + rows[0] + before + rows[1] + after + start + rows[2]

    return rewritten(ods(ROWS), "content.xml", change)


TWO_COLUMNS = b'<table:table-column table:number-columns-repeated="2" %b/>'
FILES = {
    "collapsed": lambda: changed(collapse),
    "prefixed": lambda: rewritten(changed(collapse), "sheet1.xml", prefixed),
    "in words": lambda: in_xlsx(
        b'<cols><col min="2" max="3" hidden="true"/><col min="4" max="4" hidden="false"/></cols>',
        b'<row r="2" hidden="true"',
    ),
    "no width": lambda: in_xlsx(b'<cols><col min="2" max="3" width="0"/></cols>', b'<row ht="0"'),
    "ods, filtered": lambda: in_ods(
        TWO_COLUMNS % b'table:visibility="collapse"', b'<table:table-row table:visibility="filter"'
    ),
    "ods, collapsed": lambda: in_ods(
        b'<table:table-column-group table:display="false">%b</table:table-column-group>'
        % (TWO_COLUMNS % b""),
        b'<table:table-row-group table:display="false"><table:table-row',
        b"</table:table-row-group>",
    ),
    "ods, no width": lambda: in_ods(
        TWO_COLUMNS % b'table:style-name="c"',
        b'<table:table-row table:style-name="r"',
        styles=b'<s:style s:name="c"><s:table-column-properties s:column-width="0cm"/></s:style>'
        b'<s:style s:name="r"><s:table-row-properties s:row-height="0.000in"/></s:style>',
    ),
}


@pytest.mark.parametrize("file", FILES.values(), ids=FILES)
def test_hidden_rows_and_columns_are_left_out(file):
    assert read(file()) == SHOWN


def test_a_fault_keeps_its_address():
    [found] = faults(changed(collapse, [*ROWS, ["Bo", "", "", "lots"]]))
    assert found.startswith("Row 4, column D (XP)")


def test_every_preview_says_so_and_carries_none_of_it(table):
    preview = answer(table, send(table, changed(collapse)))
    assert "Hidden rows are left out: 2. Hidden columns are left out: B–C." in text(preview)
    assert "secret" not in preview.text + str(preview.context["form"].source)
    assert "Hidden" not in text(answer(table, preview, mended="Name\nBo"))
    answer(table, preview, confirm="")
    assert table.campaign.characters.get(name="Ash").notes == ""


def test_read_party_says_so(tmp_path, capsys):
    (path := tmp_path / "party.xlsx").write_bytes(changed(collapse))
    call_command("read_party", path, system="letters")
    assert capsys.readouterr() == (
        "Ash: Name = Ash\nAsh: XP = 2\n",
        "Hidden rows are left out: 2.\nHidden columns are left out: B–C.\n",
    )
