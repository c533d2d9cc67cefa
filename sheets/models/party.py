from django.db import models

from campaign.models import Campaign


class PartySheet(models.Model):
    """What belongs to no one character. A campaign has no row until something is written here."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="party_sheet")
    gear = models.TextField(blank=True)
    gear_ids = models.TextField(blank=True, db_default="", default="")  # see gear/line_ids.py
    coin = models.PositiveIntegerField(default=0)
    gm_lines = models.TextField(blank=True)  # which no player sees
    gm_lines_ids = models.TextField(blank=True, db_default="", default="")
