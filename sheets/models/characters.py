from datetime import datetime
from typing import TYPE_CHECKING

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy

from campaign import limits
from campaign.models import QUIET, Campaign, Seat

if TYPE_CHECKING:
    from sheets.models.log import Entry


class Skill(models.Model):
    """A skill as one campaign spells it. A listed one is on every sheet (B1)."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="skills")
    name = models.CharField(max_length=limits.NAME)
    folded = models.TextField()
    listed = models.BooleanField(default=False)
    ability = models.CharField(max_length=3, blank=True)
    # Of a listed skill, in a system that has bases (K1).
    base = models.PositiveSmallIntegerField(null=True, blank=True)
    never_ticks = models.BooleanField(default=False, db_default=False)
    # A spelling that was merged away stays, because its history points here.
    merged_into = models.ForeignKey(
        "self", models.CASCADE, null=True, blank=True, related_name="spellings"
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "folded"],
                condition=models.Q(merged_into=None),
                name="one_skill_per_name",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def current(self) -> "Skill":
        return self.merged_into or self


class Status(models.TextChoices):
    ACTIVE = "active", gettext_lazy("In play")
    RETIRED = "retired", gettext_lazy("Retired")
    DEAD = "dead", gettext_lazy("Dead")


class Colour(models.TextChoices):
    """Red and gold are left out, since they mean what was earned and a maximum."""

    TEAL = "teal", gettext_lazy("Teal")
    RUST = "rust", gettext_lazy("Rust")
    PLUM = "plum", gettext_lazy("Plum")
    MOSS = "moss", gettext_lazy("Moss")
    BLUE = "blue", gettext_lazy("Blue")
    ROSE = "rose", gettext_lazy("Rose")
    OAK = "oak", gettext_lazy("Oak")
    SLATE = "slate", gettext_lazy("Slate")


class Share(models.TextChoices):
    """Of a reward that is split (B9)."""

    FULL = "full", gettext_lazy("Full")
    HALF = "half", gettext_lazy("Half")
    NONE = "none", gettext_lazy("None")


def players_of(campaign: Campaign, owner: int | None, borrower: int | None) -> set[int]:
    """The seats that play a character, besides the GM. A loan lapses with its game session."""
    return {seat for seat in (owner, None if campaign.has_lapsed else borrower) if seat}


def played_by(seat: Seat) -> models.Q:
    """The same, as a filter for the characters that a seat plays."""
    own = models.Q(seat=seat)
    return own if seat.campaign.has_lapsed else own | models.Q(lent_to=seat)


def call_stands(
    campaign: Campaign, practice: bool, made: datetime, now: datetime | None = None
) -> bool:
    """A call lapses with its game session. Practice starts none (B5), so it lasts as one would."""
    now = now or timezone.now()
    return campaign.is_playing(now) or (practice and now < made + QUIET)


class NotUndone(models.Manager["Character"]):
    def get_queryset(self) -> models.QuerySet["Character"]:
        return super().get_queryset().filter(undone=False)


class Character(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    seat = models.ForeignKey(
        Seat, models.SET_NULL, null=True, blank=True, related_name="characters"
    )
    name = models.CharField(max_length=limits.NAME)
    status = models.CharField(max_length=10, choices=Status, default=Status.ACTIVE)
    class_name = models.CharField(max_length=limits.NAME, blank=True)
    background = models.CharField(max_length=limits.LINE, blank=True)
    scores = models.JSONField(default=dict, blank=True)
    gear = models.TextField(blank=True)
    gear_ids = models.TextField(blank=True, db_default="", default="")  # see gear/line_ids.py
    notes = models.TextField(blank=True)
    private_notes = models.TextField(blank=True)  # for its player and the GM
    colour = models.CharField(max_length=10, choices=Colour, default=Colour.TEAL)
    portrait_mark = models.CharField(max_length=16, blank=True)  # changes with the portrait, if any
    xp_mark = models.PositiveIntegerField(null=True, blank=True)  # what the next level takes
    thief = models.BooleanField(default=False)
    slots = models.PositiveSmallIntegerField(default=0)
    guild = models.CharField(max_length=limits.NAME, blank=True)
    teaches = models.BooleanField(default=False)
    share = models.CharField(max_length=4, choices=Share, default=Share.FULL, db_default=Share.FULL)
    xp_bonus = models.PositiveSmallIntegerField(default=0, db_default=0)  # in per cent

    # These hold for the game session under way, or in downtime for the next.
    picked = models.BooleanField(default=False, db_default=False)  # for tonight's party
    lent_to = models.ForeignKey(
        Seat, models.SET_NULL, null=True, blank=True, related_name="borrowed"
    )

    # Counters start at zero and change only through the ledger, so the log adds up to them.
    level = models.PositiveSmallIntegerField(default=0)
    xp = models.PositiveIntegerField(default=0)
    hp = models.IntegerField(default=0)
    hp_max = models.PositiveIntegerField(default=0)
    coin = models.PositiveIntegerField(default=0)
    waiting = models.PositiveIntegerField(default=0)  # a Thief's choices, or pips to place
    awarded = models.JSONField(default=list, blank=True)  # levels whose award was given (B4)

    # The "everyone rolls" that this character has yet to answer.
    called = models.ForeignKey(
        "sheets.Entry", models.SET_NULL, null=True, blank=True, related_name="waiting_for"
    )

    # Its creation was undone (B7). The row stays because entries point to it, but no list has it.
    undone = models.BooleanField(default=False, db_default=False)

    objects = NotUndone()  # first, so that `campaign.characters` and `seat.characters` use it too
    with_undone = models.Manager["Character"]()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.campaign_id, self.pk])

    @property
    def in_play(self) -> bool:
        return self.status == Status.ACTIVE

    @property
    def is_low(self) -> bool:
        return 0 < self.hp_max >= 3 * self.hp

    def open_call(self, now: datetime | None = None) -> "Entry | None":
        """The call that is yet to be answered."""
        call = self.called
        return call if call and call_stands(self.campaign, call.practice, call.at, now) else None

    @property
    def borrower(self) -> Seat | None:
        seat = self.lent_to
        return seat if seat and not seat.retired and self._is_among_players(seat) else None

    @property
    def player(self) -> Seat | None:
        """Whose phone a call goes to."""
        return self.borrower or self.seat

    def is_owned_by(self, seat: Seat) -> bool:
        return seat.is_gm or self.seat_id == seat.pk

    def is_played_by(self, seat: Seat) -> bool:
        """A borrower rolls and keeps count, but what is private or lasting is the owner's."""
        return seat.is_gm or self._is_among_players(seat)

    def _is_among_players(self, seat: Seat) -> bool:
        return seat.pk in players_of(self.campaign, self.seat_id, self.lent_to_id)


class Portrait(models.Model):
    """Apart from its character, whose row is read for every roll."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="portrait")
    image = models.BinaryField()


class SheetSkill(models.Model):
    """One skill on one sheet. A listed skill that has no row stands where it starts."""

    character = models.ForeignKey(
        Character, models.CASCADE, db_index=False, related_name="sheet_skills"
    )
    skill = models.ForeignKey(Skill, models.CASCADE, related_name="sheet_skills")
    value = models.PositiveSmallIntegerField()
    chosen = models.BooleanField(default=False)  # one of a Scoundrel's (P6)
    barred = models.BooleanField(default=False)  # from training (T7, K6)
    ticked = models.BooleanField(default=False, db_default=False)  # it may grow (K4)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "skill"], name="one_value_per_skill")
        ]
