from django.db import models

from campaign import limits
from campaign.models import Campaign
from rules.clock import Span, Time, Unit
from sheets.models.characters import Character


class WithoutSecrets(models.Manager["Timer"]):
    def get_queryset(self) -> models.QuerySet["Timer"]:
        return super().get_queryset().filter(is_secret=False)


class Timer(models.Model):
    """A character's, the party's or, if it is secret, the GM's own (W2)."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="timers")
    character = models.ForeignKey(
        Character, models.CASCADE, null=True, blank=True, related_name="timers"
    )
    is_secret = models.BooleanField(default=False)
    name = models.CharField(max_length=limits.NAME)
    day = models.PositiveIntegerField()  # on which it started
    turn = models.PositiveIntegerField()
    length = models.PositiveIntegerField()
    extra = models.PositiveIntegerField(default=0)  # by which it has been lengthened
    unit = models.CharField(max_length=5)
    repeats = models.BooleanField(default=False)
    cancelled = models.BooleanField(default=False)  # it stays, to be offered again

    objects = WithoutSecrets()  # first, so that `campaign.timers` keeps secrets too
    with_secrets = models.Manager["Timer"]()

    def __str__(self) -> str:
        return self.name

    @property
    def span(self) -> Span:
        start = Time(self.day, self.turn)
        return Span(start, self.length + self.extra, Unit(self.unit), self.repeats)

    @property
    def usual_length(self) -> str:
        return Unit(self.unit).counted(self.length)
