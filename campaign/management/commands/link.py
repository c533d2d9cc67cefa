from typing import Any

from django.core.management import CommandParser

from campaign import addresses
from campaign.accounts import links
from campaign.management.base import SkillbookCommand
from campaign.models import Account
from rules.names import fold, spelling
from rules.refusal import Refusal
from rules.words import listed


class Command(SkillbookCommand):
    help = "Print a one-time link that signs a locked-out person in."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="their sign-in name, or the name they gave")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        accounts = list(Account.objects.order_by("pk"))
        named = [each for each in accounts if fold(each.name) == fold(name)]
        username = Account.normalize_username(spelling(name))
        # Anyone may join under the host's name, so the host is matched first.
        found = (
            [each for each in named if each.is_host]
            or [each for each in accounts if each.username == username]
            or [each for each in named if each.seats.filter(retired=False).exists()]
            or named
        )
        if not found:
            hosts = listed(each.name for each in accounts if each.is_host)
            advice = f"The host is {hosts}." if hosts else "Start Skillbook to make the host."
            raise Refusal(f"Nobody here is called “{name}”. {advice}")
        for account in found:
            tables = listed(seat.campaign.name for seat in account.seats.filter(retired=False))
            which = f" ({tables})" if len(found) > 1 else ""
            link = addresses.for_commands() + links.for_account(account)
            self.stdout.write(f"{account.name}{which}: {link}")
