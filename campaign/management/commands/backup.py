from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from campaign.backups import copies
from campaign.management.base import SkillbookCommand
from rules.refusal import Refusal


class Command(SkillbookCommand):
    help = "Copy the SQLite database to a file. It is safe during play."
    needs_database = False  # it is copied as it stands, not upgraded first

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not copies.database().exists():
            raise Refusal(f"There is no database at {copies.database()}. Check SKILLBOOK_DATA.")
        copies.back_up(file)
        self.stdout.write(f"Backed up to {file}")
