"""A small party, and the files that a GM might keep it in."""

import csv
import io

import openpyxl
from django.core.files.uploadedfile import SimpleUploadedFile
from odf import opendocument, table, text

PARTY = [
    ["Name", "Player", "Class", "Level", "XP", "HP", "DEX", "Climb", "Swim", "Notes"],
    ["Éowyn", "Olive", "Thief", 3, 2840, "9/11", 16, "NOVICE+VER", "", 'Says "no", often;\ntwice'],
    ["Müller", "Nina", "Cleric", 1, 0, 6, "", "", "UNABLE", ""],
]


def delimited(rows, by=",", encoding="utf-8"):
    out = io.StringIO()
    csv.writer(out, delimiter=by).writerows(rows)
    return out.getvalue().encode(encoding)


def xlsx(*sheets, **cells):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    for address, value in cells.items():
        sheet[address] = value
    book.save(out)
    return out.getvalue()


def ods(rows, last_row_times=1):
    book, out = opendocument.OpenDocumentSpreadsheet(), io.BytesIO()
    sheet = table.Table(name="Party")
    for row in rows:
        line = table.TableRow(numberrowsrepeated=last_row_times if row is rows[-1] else 1)
        for value in row:
            number = {"valuetype": "float", "value": value} if isinstance(value, int) else {}
            cell = table.TableCell(**number or {"valuetype": "string"})
            for paragraph in str(value).splitlines():
                cell.addElement(text.P(text=paragraph))
            line.addElement(cell)
        sheet.addElement(line)
    book.spreadsheet.addElement(sheet)
    book.write(out)
    return out.getvalue()


def send(at, source):
    """The first step: bytes go as a file, and text as pasted cells."""
    if isinstance(source, str):
        return at.post(at.gm, "import-party", pasted=source)
    return at.post(at.gm, "import-party", file=SimpleUploadedFile("party", source))


def answer(at, preview, **said):
    """Send a preview's form back, as it stands but for what is `said`."""
    return at.post(at.gm, "import-party", **dict(preview.context["form"].data.lists()) | said)


def mended(preview, old, new):
    """The preview's cells, as a browser sends them after a change."""
    return preview.context["form"]["mended"].value().replace(old, new)


def bring_in(at, source, **said):
    return answer(at, send(at, source), confirm="", **said)
