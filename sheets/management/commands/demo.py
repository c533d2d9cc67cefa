from typing import Any

from django.core.management import CommandParser
from django.urls import reverse

from campaign.accounts import links
from campaign.management.base import SkillbookCommand
from campaign.web import addresses
from campaign.writing.writes import begin_write
from rules.refusal import Refusal
from sheets.api import tokens
from sheets.api.actions import make_token
from sheets.demo import samples
from sheets.tv.actions import switch_on

MOST_ENTRIES = 1_000_000


class Command(SkillbookCommand):
    help = "Add three sample campaigns, and print links to the first and a token for its API."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--entries", type=int, default=samples.ENTRIES, help="about how many The Salt Road gets"
        )

    def handle(self, *args: Any, entries: int, **options: Any) -> None:
        if not 0 <= entries <= MOST_ENTRIES:
            raise Refusal(f"--entries goes from 0 to {MOST_ENTRIES:,}.")
        gm, player = samples.add_samples(None, entries, self.progress("entries", entries))
        for role, seat in {"GM": gm, "Player": player}.items():
            self.stdout.write(f"{role}: {addresses.for_commands()}{links.for_seat(seat)}")
        with begin_write(gm) as write:
            switch_on(write)
        display = reverse("tv", args=[write.campaign.tv_code])
        self.stdout.write(f"Display: {addresses.for_commands()}{display}")
        with begin_write(player) as write:
            make_token(write, "Demo", secret := tokens.new(), may_roll=True, sees_secrets=True)
        self.stdout.write(f"Token: {secret}")
