from campaign.models import Account, Campaign, Seat
from rules.names import spelling


def lock_account(account: Account) -> None:
    """For the transaction, so that a double tap cannot found the same campaign twice."""
    Account.objects.select_for_update(no_key=True).get(pk=account.pk)


def runs_campaign(account: Account, name: str) -> bool:
    lock_account(account)
    return account.seats.filter(is_gm=True, campaign__name=name).exists()


def found_campaign(campaign: Campaign, name: str, account: Account | None) -> Seat:
    """Save a new campaign with its owner."""
    campaign.save()
    return campaign.seats.create(
        name=name, folded=spelling(name), account=account, is_gm=True, is_owner=True
    )
