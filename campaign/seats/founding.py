from django.db import transaction
from django.utils.translation import gettext as _

from campaign.access import require_founder
from campaign.models import Account, Campaign, Seat
from rules.names import spelling
from rules.refusal import Refusal


def lock_account(account: Account) -> None:
    """Check that they may found a campaign, and hold a double tap up until the transaction ends."""
    require_founder(Account.objects.select_for_update(no_key=True).get(pk=account.pk))


def runs_campaign(account: Account, name: str) -> bool:
    lock_account(account)
    return Seat.objects.open_to(account.pk).filter(is_gm=True, campaign__name=name).exists()


@transaction.atomic
def start_campaign(founder: Account, campaign: Campaign) -> Seat:
    if runs_campaign(founder, campaign.name):
        raise Refusal(_("You run a campaign of that name already: see your home page."))
    return found_campaign(campaign, founder.name, founder)


def found_campaign(campaign: Campaign, name: str, account: Account | None) -> Seat:
    """Save a new campaign with its owner. The caller has checked who may, or is a command."""
    campaign.save()
    return campaign.seats.create(
        name=name, folded=spelling(name), account=account, is_gm=True, is_owner=True
    )
