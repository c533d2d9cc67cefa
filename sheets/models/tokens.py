from django.db import models
from django.utils import timezone

from campaign import limits
from campaign.models import Seat


class Token(models.Model):
    """Lets a program see and do what one seat may. Only its digest is kept."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=limits.NAME)
    digest = models.CharField(max_length=64, unique=True)
    made = models.DateTimeField(default=timezone.now)
