from django.db import transaction

from campaign.models import Account, Seat
from campaign.seats import actions
from campaign.writing.writes import begin_write


@transaction.atomic
def rename(account: Account, name: str) -> None:
    """Seats that bore the old name take the new one. Those with a name of their own keep it."""
    for seat in Seat.objects.open_to(account.pk).filter(name=account.name).order_by("campaign"):
        with begin_write(seat) as write:
            actions.rename(write, write.seat, name)
    Account.objects.filter(pk=account.pk).update(name=name)
