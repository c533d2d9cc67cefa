from collections.abc import Iterable

from django.db import models
from django.utils import timezone

from campaign import limits, revoked
from campaign.models import Seat


class Token(models.Model):
    """Lets a program read a campaign for one seat. Only its digest is kept."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=limits.NAME)
    digest = models.CharField(max_length=64, unique=True)
    made = models.DateTimeField(default=timezone.now)
    may_roll = models.BooleanField(default=False)
    sees_secrets = models.BooleanField(default=False)  # those that its seat may see

    def __str__(self) -> str:
        return self.name

    @property
    def reader(self) -> Seat:
        """Whose view of the campaign it has."""
        return self.seat if self.sees_secrets else Seat.onlooker(self.seat.campaign)


revoked.when_deleted(Token, lambda token: ("token", token.digest))


def revoke(seats: Iterable[Seat]) -> None:
    """Whoever found a lost phone may have made one."""
    Token.objects.filter(seat__in=seats).delete()
