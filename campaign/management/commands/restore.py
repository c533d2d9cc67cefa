from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandParser

from campaign.accounts import links
from campaign.backups import restoring, upgrading
from campaign.config.folder import HOST_LOCKED_OUT
from campaign.management.base import SkillbookCommand
from campaign.models import Account
from campaign.web import addresses


class Command(SkillbookCommand):
    help = "Replace the SQLite database with a backup, keeping the one replaced."
    needs_database = False  # the present one may be damaged, or from a newer Skillbook

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        kept = restoring.restore(file)
        aside = f" What it replaced is kept as {kept}" if kept else ""
        self.stdout.write(f"Restored {file}.{aside}")
        upgrading.prepare()
        host = Account.objects.filter(is_host=True).first()
        if host and (settings.DATA / HOST_LOCKED_OUT).exists():
            link = addresses.for_commands() + links.for_host(host)
            self.stdout.write(f"Start Skillbook, and sign in as the host, {host}: {link}")
