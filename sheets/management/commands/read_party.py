from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from campaign import limits
from campaign.management.base import SkillbookCommand
from rules.refusal import Refusal
from rules.systems import SYSTEMS
from sheets.spreadsheets import cells
from sheets.spreadsheets.layout import looks_swapped
from sheets.spreadsheets.reading import Reading


class Command(SkillbookCommand):
    help = "Print what a spreadsheet would import under the printed rules. Nothing is saved."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="CSV, TSV, xlsx or ods")
        parser.add_argument("--system", choices=list(SYSTEMS), required=True)

    def handle(self, *args: Any, file: Path, system: str, **options: Any) -> None:
        rules = SYSTEMS[system]()
        with file.open("rb") as opened:
            sheet = cells.from_file(opened.read(limits.SPREADSHEET_BYTES + 1))
        for note in sheet.notes():
            self.stderr.write(note, str)
        reading = Reading(sheet.cells, rules, looks_swapped(sheet.cells))
        if reading.faults:
            raise Refusal("\n".join(map(str, reading.faults)))
        for member in reading.members:
            for heading, value in [("Name", member.name), *member.values(rules)]:
                self.stdout.write(f"{member.name}: {heading} = " + "\\n".join(value.splitlines()))
