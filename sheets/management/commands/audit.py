from typing import Any

from django.db import transaction
from django.template.defaultfilters import pluralize

from campaign.management.base import SkillbookCommand
from campaign.models import Campaign
from rules.refusal import Refusal
from sheets.files.audit import differences


class Command(SkillbookCommand):
    help = "Check that every sheet equals what its log adds up to. It is safe during play."

    def handle(self, *args: Any, **options: Any) -> None:
        campaigns, found = list(Campaign.objects.order_by("pk").values_list("pk", flat=True)), 0
        for pk in campaigns:
            with transaction.atomic():
                for campaign in Campaign.objects.select_for_update(no_key=True).filter(pk=pk):
                    for difference in differences(campaign):
                        self.stdout.write(f"{campaign}: {difference}")
                        found += 1
        if found:
            raise Refusal(f"Found {found} difference{pluralize(found)}. A backup may be whole.")
        checked = f"{len(campaigns)} campaign{pluralize(campaigns)}"
        self.stdout.write(f"Checked {checked}: every sheet adds up.")
