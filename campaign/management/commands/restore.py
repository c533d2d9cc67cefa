from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from campaign.backups import restoring
from campaign.management.base import SkillbookCommand


class Command(SkillbookCommand):
    help = "Replace the SQLite database with a backup, keeping the one replaced."
    needs_database = False  # the present one may be damaged, or from a newer Skillbook

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        kept = restoring.restore(file)
        aside = f" What it replaced is kept as {kept}" if kept else ""
        self.stdout.write(f"Restored {file}.{aside}")
