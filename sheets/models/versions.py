from django.db import models

from campaign.models import Campaign, Seat
from sheets.models.characters import Character
from sheets.models.log import Entry, GameSession
from sheets.models.training import Mentor


class TextKind(models.TextChoices):
    PRIVATE_NOTES = "private_notes"
    SET_ASIDE = "set_aside"  # private notes, as they stood when their character changed hands
    GM_LINES = "gm_lines"
    MENTOR_NOTES = "mentor_notes"
    WRITE_UP = "write_up"
    NOTE = "note"


class FormerText(models.Model):
    """What a text said before it was replaced. `sheets.versions.texts` fills in the keys."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="former_texts")
    kind = models.CharField(max_length=13, choices=TextKind)
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="former_texts")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="former_texts")
    mentor = models.ForeignKey(Mentor, models.CASCADE, null=True, related_name="former_texts")
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="former_texts")
    game_session = models.ForeignKey(
        GameSession, models.CASCADE, null=True, related_name="former_texts"
    )
    text = models.TextField()
