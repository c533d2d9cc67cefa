from django.db import models

from campaign.models import Campaign


class Webhook(models.Model):
    """Where a campaign's news is posted on Discord, and how far the posting has got."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="webhook")
