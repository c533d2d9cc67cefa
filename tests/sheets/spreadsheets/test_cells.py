"""Cells that could be misread without a word."""

import io
import re
import unicodedata
import zipfile
from random import Random

import pytest
from django.utils import translation

from sheets.spreadsheets import cells, columns
from tests.sheets.spreadsheets.samples import ods, xlsx
from tests.sheets.spreadsheets.test_reading import faults, read


@pytest.mark.parametrize(
    "rows",
    [
        [['"Lucky" Jack', "rope"]],
        [["Ash", '"open'], ["Bo", 'pole 10"']],
        [['"Ash', 'pole 10"']],
        [["Ash", '"Never again"']],
    ],
)
def test_a_pasted_quotation_mark_is_text(rows):
    rows = [["Name", "Gear"], *rows]
    assert cells.from_text("\r\n".join(map("\t".join, rows))) == rows


def test_pasted_cells_may_all_be_quoted():
    assert cells.from_text('"Name"\t"XP"\n"Ash"\t""') == [["Name", "XP"], ["Ash"]]


def test_the_cells_offered_for_mending_read_back():
    chance = Random(1)
    for _ in range(300):
        texts = ["".join(chance.choices('a",\t\n ', k=5)).strip() or "b" for _ in range(4)]
        rows = [["Name", "Gear"], texts[:2], texts[2:]]
        assert cells.from_text(cells.as_text(rows)) == rows


def rewritten(data, name, change):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w") as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each.endswith(name) else old.read(each))
    return out.getvalue()


def prefixed(xml):
    return re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x=")


@pytest.mark.parametrize("change", [bytes, prefixed])
def test_a_formula_without_a_value_is_not_untrained(change):
    book = xlsx([["Name", "Climb", "Notes"], ["Ash", "#REF!", "=A2"]])
    error, unsaved = faults(rewritten(book, "sheet1.xml", change))
    assert error.startswith("Row 2, column B (Climb): “#REF!”")
    assert unsaved.startswith("Row 2, column C (Notes): This is a formula with no saved result")


def test_a_formula_whose_result_is_empty_is_untrained():
    book = xlsx([["Name", "Climb"], ["Ash", '=""']])
    saved = rewritten(book, "sheet1.xml", lambda xml: xml.replace(b'r="B2"', b'r="B2" t="str"'))
    assert read(saved) == {"Ash": {}}


def test_a_formula_without_a_value_in_an_ods_file():
    def unsaved(xml):
        return xml.replace(b'office:value-type="string"/>', b'table:formula="of:=1"/>')

    [found] = faults(rewritten(ods([["Name", "Climb"], ["Ash", ""]]), "content.xml", unsaved))
    assert "no saved result" in found


@pytest.mark.parametrize(
    ("system", "source", "meant"),
    [
        (
            "pips",
            "Name,GP,Exp.,Strength\nAsh,30 gp,300+150,9",
            {"XP": "450", "Coin": "30", "STR": "9"},
        ),
        ("letters", "Name,Strength\nAsh,d8", {"Strength": "NOVICE"}),
        ("pips", "Name,STR,Strength\nAsh,9,4", {"STR": "9", "Strength": "4"}),
        ("pips", "Name,Max HP,HP\nAsh,11,9", {"HP": "9/11"}),
    ],
)
def test_other_headings(system, source, meant):
    assert read(source, system) == {"Ash": meant}


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("Name,XP\nAsh,2026-04-12", "is a date"),
        ("Name,XP\nAsh,2.84E+03", "may have lost digits"),
        ("Name,XP\nAsh,3-5", "a date, a range or a sum"),
        ("Name,HP,Max HP\nAsh,9/11,12", "disagree"),
    ],
)
def test_a_number_in_doubt_is_refused(source, fault):
    [found] = faults(source)
    assert fault in found


def test_a_status_is_read_in_english_in_any_language():
    with translation.override("de"):
        assert [columns.status(text) for text in ("In play", "Dead")] == ["active", "dead"]


@pytest.mark.parametrize("heading", ["Name", "XP", "HP", "Thief", "Status", "Gear", "Climb", "{}"])
def test_a_long_cell_is_refused_before_it_is_tidied(monkeypatch, heading):
    def normalize(form, text, original=unicodedata.normalize):
        assert len(text) <= columns.LONGEST
        return original(form, text)

    monkeypatch.setattr(unicodedata, "normalize", normalize)
    long = "a" + "\u0301" * 30_000 + "\u0316" * 30_000
    source = f"Name\n{long}" if heading == "Name" else f"Name,{heading.format(long)}\nAsh,{long}"
    assert "characters long" in faults(source, "pips")[0]
