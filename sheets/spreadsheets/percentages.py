"""A workbook stores 45% as 0.45 and 100% as 1. Calamine reads no formats, so they are made text."""

import re
import zipfile
from decimal import Decimal
from xml.etree import ElementTree

BUILT_IN = {"9", "10"}  # the formats 0% and 0.00%
STYLES = "xl/styles.xml"
XLSX_NUMBER = re.compile(
    rb"<(?P<ns>(?:\w+:)?)c(?P<attributes>\s[^<>]*)>(?:<(?P=ns)f\b[^<>]*(?:/>|>[^<>]*</(?P=ns)f>))?"
    rb"<(?P=ns)v>(?P<number>-?\d{1,9}(?:\.\d+)?(?:[eE]-\d{1,2})?)</"
)
ODS_CELL = re.compile(rb'<table:table-cell\s[^<>]*office:value-type="percentage"[^<>]*>')


def styles_in(book: zipfile.ZipFile) -> set[bytes]:
    """The numbers of an xlsx's cell styles that show a percentage."""
    if STYLES not in book.namelist():
        return set()
    styles = ElementTree.fromstring(book.read(STYLES))
    formats = BUILT_IN | {
        each.get("numFmtId", "")
        for each in styles.iterfind("{*}numFmts/{*}numFmt")
        if "%" in re.sub(r'"[^"]*"|\\.', "", each.get("formatCode", ""))
    }
    cells = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return {b"%d" % number for number, style in cells if style.get("numFmtId") in formats}


def as_text(part: bytes, styles: set[bytes]) -> bytes:
    def in_xlsx(cell: re.Match[bytes]) -> bytes:
        said = dict(re.findall(rb"""(\w+)=["']([^"']*)""", cell["attributes"]))
        if said.get(b"s") not in styles or said.get(b"t", b"n") != b"n":
            return cell[0]
        ns, attributes = cell["ns"], re.sub(rb"""\st=["']n["']""", b"", cell["attributes"])
        return b'<%bc%b t="str"><%bv>%b</' % (ns, attributes, ns, _shown(cell["number"]))

    def in_ods(cell: re.Match[bytes]) -> bytes:
        def as_string(value: re.Match[bytes]) -> bytes:
            return b'office:string-value="%b"' % _shown(value[1])

        tag = cell[0].replace(b'office:value-type="percentage"', b'office:value-type="string"')
        return re.sub(rb'office:value="(-?\d{1,9}(?:\.\d+)?)"', as_string, tag)

    return ODS_CELL.sub(in_ods, XLSX_NUMBER.sub(in_xlsx, part) if styles else part)


def _shown(number: bytes) -> bytes:
    return f"{round(Decimal(number.decode()) * 100, 6).normalize():f}%".encode()
