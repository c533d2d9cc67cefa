"""From bytes to a party, without a database."""

import io
import zipfile
from datetime import date
from pathlib import Path

import pytest
from django.core.management import call_command

from rules.refusal import Refusal
from rules.systems import SYSTEMS
from sheets.spreadsheets import cells
from sheets.spreadsheets.layout import looks_swapped, swapped
from sheets.spreadsheets.reading import Reading
from tests.sheets.spreadsheets.samples import PARTY, delimited, ods, xlsx

READ = {
    "Éowyn": {"Player": "Olive", "Class": "Thief", "Thief": "yes", "Level": "3", "XP": "2840"}
    | {"HP": "9/11", "DEX": "16", "Notes": 'Says "no", often;\ntwice', "Climb": "NOVICE+VER"},
    "Müller": {"Player": "Nina", "Class": "Cleric", "Level": "1", "XP": "0", "HP": "6"}
    | {"Swim": "UNABLE"},
}


def reading(source, system="letters"):
    found = cells.from_file(source.encode() if isinstance(source, str) else source).cells
    return Reading(found, SYSTEMS[system](), looks_swapped(found))


def read(source, system="letters"):
    result = reading(source, system)
    assert result.faults == []
    return {member.name: dict(member.values(result.rules)) for member in result.members}


def faults(source, system="letters"):
    return [str(fault) for fault in reading(source, system).faults]


FILES = {
    "csv": lambda: delimited(PARTY),
    "tsv": lambda: delimited(PARTY, "\t"),
    "semicolons": lambda: delimited(PARTY, ";", "cp1252"),
    "xlsx": lambda: xlsx(PARTY),
    "ods": lambda: ods(PARTY),
    "second sheet": lambda: xlsx([["Loot"]], PARTY),
    "title and gaps": lambda: delimited([["Us, so far"], [], *PARTY[:2], ["", ""], PARTY[2]], ";"),
    "stray spaces": lambda: delimited([["", *(f" {c}\xa0" for c in row)] for row in PARTY]),
    "headings again": lambda: delimited([*PARTY[:2], PARTY[0], PARTY[2]]),
    "ruled": lambda: delimited([["```"], PARTY[0], ["---", "---"], *PARTY[1:], ["```"]]),
    "swapped": lambda: delimited(swapped(PARTY)),
}


@pytest.mark.parametrize("kind", FILES)
def test_every_kind_of_file_gives_the_same_party(kind):
    assert read(FILES[kind]()) == READ


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("cp1252", "")] + [(each, "Влад 李雷 Łucja") for each in ("utf-8", "utf-8-sig", "utf-16")],
)
def test_names_survive_in_the_shortest_files(encoding, names):
    for name in f"Éowyn Müller Zoë Señor O’Neil Þórr ½€ {names}".split():
        assert list(read(f"Name,Climb\r\n{name},NOVICE+VER".encode(encoding))) == [name]


@pytest.mark.parametrize(
    ("system", "heading", "written", "meant"),
    [
        ("letters", "Climb", ["Novice (ver)", "novice ver", "NOVICE+3"], "NOVICE+VER"),
        ("letters", "Climb", ["d8"], "NOVICE"),
        ("letters", "Climb", ["", "-", "n/a"], None),
        ("pips", "Climb", ["4", "4/12", "4.0"], "4"),
        ("pips", "XP", ["2,840", "2 840", "2\u202f840", "2840.0", "2.840,00", "2840 XP"], "2840"),
        ("pips", "HP", ["-2/11", "−2 / 11", "'-2 of 11"], "-2/11"),
        ("letters", "Thief", ["x", "TRUE", "Yes"], "yes"),
        ("letters", "Skill: Level", ["d8"], "NOVICE"),
    ],
)
def test_ways_to_write_a_value(system, heading, written, meant):
    for text in written:
        assert read(f"Name\t{heading}\nAsh\t{text}", system)["Ash"].get(heading) == meant


def test_a_thief_column_outranks_the_class():
    assert read("Name,Class,Thief\nAsh,Thief,") == {"Ash": {"Class": "Thief"}}


@pytest.mark.parametrize(
    ("system", "source", "fault"),
    [
        ("letters", "Us\n\nName,Climb\nAsh,NOVICE+EX", "Row 4, column B (Climb): “EX” does not"),
        ("letters", "Name,Ash,Bo\nLevel,1,2\nXP,3,lots", "Row 3, column C (XP): “lots”"),
        ("pips", "Name,Climb\nAsh,12-Apr", "Row 2, column B (Climb): “12-Apr” is a date"),
        ("pips", "Name,HP\nAsh,9/11/2026", "Row 2, column B (HP): “9/11/2026” is a date"),
        ("pips", "Name,XP\nAsh,2.840", "could mark thousands or a fraction"),
        ("pips", "Name,XP\nAsh,2,840", "Row 2, column C: This column has no heading"),
        ("pips", "Name,Level\nAsh,0", "from 1 to 99"),
        ("pips", "Name,Climb,climb\nAsh,1,2", "Row 1, column C (climb): Column B has this"),
        ("pips", "Name,XP\nAsh,1\nASH,2", "Row 3, column A (Name): ASH is here twice"),
        ("pips", "Name,XP\n,1", "Row 2, column A (Name): This character has no name"),
        ("pips", "Name,XP\nAsh,1\nTotal,1", "looks like a sum"),
        ("pips", "Name,Climb\nAsh,4*", "Ash has 0 slots"),
        ("pips", f"Name\n{'a' * 61}", "over 60 characters"),
        ("pips", "Who,XP\nAsh,1", "No cell says Name"),
        ("pips", "Name,XP", "Nobody follows the headings"),
    ],
)
def test_a_fault_is_named_with_its_place_and_cause(system, source, fault):
    [found] = faults(source, system)
    assert fault in found


def test_a_date_in_a_workbook_is_named_at_its_own_address():
    [found] = faults(xlsx([], C3="Name", D3="Climb", C4="Ash", D4=date(2026, 4, 12)), "pips")
    assert found.startswith("Row 4, column D (Climb): “2026-04-12” is a date")


def test_a_formula_in_error_is_not_taken_for_an_empty_cell():
    [found] = faults(xlsx(PARTY, H2="#REF!"))
    assert found.startswith("Row 2, column H (Climb): “#REF!” is not a rating")
    # Saved by LibreOffice. Climb is =1/0, and Swim is ="".
    [found] = faults((Path(__file__).parents[2] / "fixtures" / "formulas.ods").read_bytes())
    assert found.startswith("Row 2, column B (Climb): “#DIV/0!” is not a rating")


def test_faults_stop_at_fifty():
    found = faults("Name,XP\n" + "".join(f"N{n},lots\n" for n in range(80)))
    assert found[50:] == ["There may be more. Mend these first."]


def zipped(content):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", content)
    return out.getvalue()


REFUSED = {
    "is over 50 MB": lambda: b"a" * (50 * 2**20 + 1),
    "unpacks to over 50 MB": lambda: zipped(b" " * (50 * 2**20 + 1)),
    "That sheet is too big": lambda: b'Name,"Gear"' + b",\n" * 2**20,
    "stray cell far away": lambda: xlsx(PARTY, XFD1048576="x"),
    "too big": lambda: xlsx(PARTY, Z1048576="x"),
    "far away, in row 9,000, column B": lambda: xlsx(PARTY, B9000="x"),
    "far away": lambda: ods(PARTY, last_row_times=1_000_000),
    "each have a Name heading": lambda: xlsx(PARTY, PARTY),
    "may be damaged": lambda: xlsx(PARTY)[:-40],
    "not a spreadsheet": lambda: zipped(b"a letter"),
    "another kind of file": lambda: b"\x89PNG\r\n\x1a\n\0\0",
    "Row 2 has a cell that starts with a quotation mark": lambda: b'Name,Notes\nAsh,"oh\nBo,hm',
    "nothing in that": lambda: b"",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_is_refused_whole(cause):
    with pytest.raises(Refusal, match=cause):
        cells.from_file(REFUSED[cause]())


def test_five_hundred_characters_and_two_hundred_skills_are_the_most():
    def party(characters, skills):
        header = ["Name", *(f"S{n}" for n in range(skills))]
        return delimited([header, *([f"N{n}"] + ["d8"] * skills for n in range(characters))])

    assert len(read(party(500, 1))) == 500
    assert len(read(party(1, 200))["N0"]) == 200
    assert "a campaign holds 500" in faults(party(501, 1))[0]
    assert "a sheet holds 200" in faults(party(1, 201))[0]


def test_the_command_prints_a_line_per_value_or_the_faults(tmp_path, capsys):
    path = tmp_path / "party.csv"
    path.write_text('Name,Climb,Notes\nAsh,4/12,"one\ntwo"')
    call_command("read_party", path, system="pips")
    printed = capsys.readouterr().out.splitlines()
    assert printed == ["Ash: Name = Ash", "Ash: Notes = one\\ntwo", "Ash: Climb = 4"]

    with pytest.raises(SystemExit, match="1"):
        call_command("read_party", path, system="letters")
    out, err = capsys.readouterr()
    assert not out
    assert err.startswith("Row 2, column B (Climb): “4/12” is not a rating.")
