from django.db import models
from django.utils.translation import gettext_lazy

from campaign import limits
from campaign.models import Campaign
from sheets.models.characters import Character


class FieldKind(models.TextChoices):
    NUMBER = "number", gettext_lazy("A number")
    TEXT = "text", gettext_lazy("A short text")
    OVER = "over", gettext_lazy("A check: roll at or over the number")
    UNDER = "under", gettext_lazy("A check: roll at or under the number")
    POOL = "pool", gettext_lazy("A pool with − and +, such as magic or luck")


class SheetField(models.Model):
    """Something else that the GM has put on every sheet, such as AC or a save."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sheet_fields")
    name = models.CharField(max_length=limits.NAME)
    group = models.CharField(max_length=limits.NAME, blank=True)
    kind = models.CharField(max_length=10, choices=FieldKind, default=FieldKind.NUMBER)
    dice = models.CharField(max_length=limits.NAME, blank=True)  # what a check or a pool rolls
    pinned = models.BooleanField(default=False)
    position = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_check(self) -> bool:
        return self.kind in (FieldKind.OVER, FieldKind.UNDER)


class FieldValue(models.Model):
    """One field on one sheet. A number is kept in digits, so a change of kind loses nothing."""

    character = models.ForeignKey(
        Character, models.CASCADE, db_index=False, related_name="field_values"
    )
    field = models.ForeignKey(SheetField, models.CASCADE, related_name="field_values")
    text = models.CharField(max_length=limits.NAME)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "field"], name="one_value_per_field")
        ]
