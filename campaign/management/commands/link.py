from typing import Any

from django.core.management import CommandParser

from campaign import limits
from campaign.accounts import links, passwords
from campaign.management.base import SkillbookCommand
from campaign.models import Account, Seat
from campaign.web import addresses
from rules.names import fold
from rules.refusal import Refusal
from rules.words import listed


class Command(SkillbookCommand):
    help = "Print a one-time link that signs a locked-out person in."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="their sign-in name, or their name at a table")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        if len(name) > 10 * limits.NAME:
            raise Refusal(f"A name has at most {limits.NAME} characters.")
        accounts = list(Account.objects.order_by("pk"))
        named = [each for each in accounts if fold(each.name) == fold(name)]
        username = passwords.stored_name(name)
        seats = {each: list(Seat.objects.open_to(each.pk).order_by("pk")) for each in accounts}
        # Anyone may join under the host's name, so the host is matched first.
        found = (
            [each for each in named if each.is_host]
            or [each for each in accounts if each.username == username]
            or [each for each in accounts if fold(name) in map(fold, map(str, seats[each]))]
            or [each for each in named if seats[each]]
            or named
        )
        # The host may run a campaign from another device, which is another account.
        found += [
            each
            for each in accounts
            if each not in found
            and any(s.is_owner and fold(s.name) == fold(name) for s in seats[each])
        ]
        if not found:
            hosts = listed(each.name for each in accounts if each.is_host)
            advice = f"The host is {hosts}." if hosts else "Start Skillbook to make the host."
            raise Refusal(f"Nobody here is called “{name}”. {advice}")
        for account in found:
            tables = listed(f"{seat} in {seat.campaign}" for seat in seats[account])
            is_plain = len(found) == 1 and all(each.name == account.name for each in seats[account])
            which = "" if is_plain else f" ({tables or 'no table'})"
            link = addresses.for_commands() + links.for_account(account)
            self.stdout.write(f"{account.name}{which}: {link}")
