from typing import Any

from django.template.defaultfilters import pluralize

from campaign.backups import alarms, copies
from campaign.management.base import SkillbookCommand
from campaign.models import Campaign
from campaign.writing.turns import snapshot
from rules.refusal import Refusal
from sheets.files.audit import differences


class Command(SkillbookCommand):
    help = "Check the database, the backups, and each sheet against its log. Safe during play."

    def handle(self, *args: Any, **options: Any) -> None:
        copies.examine()
        if alarms.DAMAGED.is_raised():
            raise SystemExit(1)  # the alarm has said why
        campaigns, found = list(Campaign.objects.order_by("pk").values_list("pk", flat=True)), 0
        for pk in campaigns:
            with snapshot():
                for campaign in Campaign.objects.filter(pk=pk):
                    for difference in differences(campaign):
                        self.stdout.write(f"{campaign}: {difference}")
                        found += 1
        if found:
            raise Refusal(f"Found {found} difference{pluralize(found)}. A backup may be whole.")
        checked = f"{len(campaigns)} campaign{pluralize(campaigns)}"
        self.stdout.write(f"Checked {checked}: every sheet adds up.")
        if alarms.NO_BACKUP.is_raised():
            raise Refusal(alarms.NO_BACKUP.words)
