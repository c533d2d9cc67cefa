from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management import CommandParser

from campaign.config.folder import put_in_place, require_replaceable
from campaign.management.base import SkillbookCommand
from campaign.models import Campaign
from rules.names import fold
from rules.refusal import Refusal
from sheets.files import checking
from sheets.files.exporting import export


class Command(SkillbookCommand):
    help = "Write a whole campaign to a JSON file. It is safe during play."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaign", help="its name, or the id in its address")
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, campaign: str, file: Path, **options: Any) -> None:
        every = list(Campaign.objects.order_by("pk"))
        found = [each for each in every if str(each.pk) == campaign] or [
            each for each in every if fold(each.name) == fold(campaign)
        ]
        if len(found) != 1:
            known = ", ".join(f"{each.pk} ({each})" for each in found or every) or "none yet"
            how_many = "More than one" if found else "No"
            advice = f"Give the id that is in its address: {known}."
            raise Refusal(f"{how_many} campaign is called “{campaign}”. {advice}")
        require_replaceable(file, "campaign file", checking.is_campaign_file)
        try:
            self._write(found[0], file)
        except OSError as error:  # which names the draft
            raise Refusal(f"{file}: {error.strerror}.") from None
        self.stdout.write(f"Exported {found[0]} to {file}")

    def _write(self, campaign: Campaign, file: Path) -> None:
        """Renamed into place, so that a failure never leaves half a file over a good one."""
        with TemporaryDirectory(dir=file.absolute().parent, prefix=".export-") as folder:
            (draft := Path(folder, "campaign.json")).touch(mode=0o600)
            with draft.open("w", encoding="utf-8", newline="\n") as out:
                out.writelines(export(campaign.pk, self.progress("entries", campaign.last_entry)))
            put_in_place(draft, file)
