from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from campaign import limits
from campaign.accounts import links
from campaign.management.base import SkillbookCommand
from campaign.web import addresses
from sheets.files import checking, importing


class Command(SkillbookCommand):
    help = "Make a new campaign from a campaign file, and print a link to its GM's seat."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with file.open("rb") as opened:
            checked = checking.read(opened.read(limits.CAMPAIGN_FILE_BYTES + 1))
        gm = importing.create(checked, self.progress("entries", len(checked.entries)))
        self.stdout.write(f"GM: {addresses.for_commands()}{links.for_seat(gm)}")
