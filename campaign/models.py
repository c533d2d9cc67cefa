import secrets
from datetime import datetime, timedelta
from functools import cached_property
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy

from campaign import limits, revoked
from campaign.config import epoch
from rules.abilities import USUAL, Ability
from rules.clock import Time
from rules.system import System
from rules.systems import SYSTEMS, rules_of

SYSTEM_LABELS = {name: gettext_lazy(system.title) for name, system in SYSTEMS.items()}
QUIET = timedelta(hours=6)  # after which a game session lapses


def new_code() -> str:
    return secrets.token_urlsafe(16)


def this_folder() -> str:
    return str(settings.FOLDER_NAME)


class Marked(models.Model):
    """After a restore, ids are used again. A mark tells a row from the one that had its id."""

    mark = models.CharField(max_length=32, default=new_code, db_default="")

    class Meta:
        abstract = True

    @property
    def identity(self) -> str:
        return self.mark or str(self.pk)  # rows from before version 3 have none


class Account(Marked, AbstractBaseUser):
    """A person. They need no password, and have a sign-in name only once they choose one."""

    name = models.CharField(max_length=limits.NAME)
    username = models.TextField(unique=True, null=True, blank=True)
    is_host = models.BooleanField(default=False)
    may_make_campaigns = models.BooleanField(default=False)

    objects = BaseUserManager["Account"]()

    USERNAME_FIELD = "username"

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["is_host"], condition=models.Q(is_host=True), name="one_host"
            )
        ]

    def __str__(self) -> str:
        return self.name


class CampaignManager(models.Manager["Campaign"]):
    def get_queryset(self) -> models.QuerySet["Campaign"]:
        return super().get_queryset().filter(deleted_at=None)


class Campaign(Marked):
    name = models.CharField(max_length=limits.NAME)
    system = models.CharField(max_length=10, choices=SYSTEM_LABELS)
    time_zone = models.CharField(max_length=limits.NAME, default="UTC")
    # Of the TV and Discord, which have no browser to ask.
    language = models.CharField(max_length=10, default="en", db_default="en")
    house_rules = models.JSONField(default=dict, blank=True)
    # Each with the fields of an `Ability`. Empty while they are the usual six.
    own_abilities = models.JSONField(default=list, db_default=[], blank=True)
    join_code = models.CharField(max_length=32, unique=True, default=new_code)
    # Whoever has it may watch the table. Empty while the TV's link is off.
    tv_code = models.CharField(max_length=32, unique=True, null=True, blank=True)
    # Raised by every write. Open pages compare it with the one they were drawn at.
    revision = models.PositiveBigIntegerField(default=0)
    # When each of its parts was last touched: see `campaign/writing/stamps.py`.
    stamps = models.JSONField(default=dict, db_default={}, blank=True)
    last_entry = models.PositiveIntegerField(default=0)
    # When the open game session lapses, unless somebody rolls. Empty if none is open.
    playing_until = models.DateTimeField(null=True, blank=True)
    # The game's own clock (W1), and the HP that a day heals and the coin that a week costs (W4).
    day = models.PositiveIntegerField(default=1, db_default=1)
    turn = models.PositiveIntegerField(default=0, db_default=0)
    healing = models.PositiveIntegerField(default=0, db_default=0)
    upkeep = models.PositiveIntegerField(default=0, db_default=0)
    deleted_at = models.DateTimeField(null=True, blank=True)
    # The data folder that has the record of who was shut out of it.
    folder = models.CharField(max_length=32, default=this_folder, db_default="")

    objects = CampaignManager()
    with_deleted = models.Manager["Campaign"]()

    is_being_written = False  # this copy may hold changes that are not saved

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("party", args=[self.pk])

    @cached_property
    def rules(self) -> System:
        return rules_of(self.system, self.house_rules)

    @property
    def all_abilities(self) -> tuple[Ability, ...]:
        return tuple(Ability(**each) for each in self.own_abilities) or USUAL

    @property
    def abilities(self) -> list[Ability]:
        """Those that its sheets show."""
        return [each for each in self.all_abilities if not each.left_out]

    def ability_called(self, key: str) -> str:
        """In the reader's language, unless the GM has named it."""
        return next((each.shown for each in self.all_abilities if each.key == key), key)

    @cached_property
    def epoch(self) -> str:
        return epoch.current()

    def is_playing(self, now: datetime | None = None) -> bool:
        return self.playing_until is not None and (now or timezone.now()) < self.playing_until

    @property
    def has_lapsed(self) -> bool:
        """The game session is over, though what ends with it is cleared only by the next entry."""
        return self.playing_until is not None and not self.is_playing()

    @property
    def time(self) -> Time:
        return Time(self.day, self.turn)

    @property
    def keeps_time(self) -> bool:
        """Until the GM uses the clock, the others see nothing of it."""
        return self.time != Time()

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class SeatManager(models.Manager["Seat"]):
    def open_to(self, account_id: int | None) -> models.QuerySet["Seat"]:
        """Where somebody may sit. A retired seat has no account and no spare key."""
        if account_id is None:
            return self.none()
        spare = models.Q(spare_key__account=account_id, spare_key__in_use=True)
        return self.filter(models.Q(account=account_id) | spare, campaign__deleted_at=None)


class Seat(Marked):
    """A place at one campaign's table. It outlives its account, and is retired, never deleted."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    account = models.ForeignKey(
        Account, models.SET_NULL, null=True, blank=True, related_name="seats"
    )
    name = models.CharField(max_length=limits.NAME)
    folded = models.TextField()
    is_gm = models.BooleanField(default=False)
    is_owner = models.BooleanField(default=False)  # one of the GMs
    retired = models.BooleanField(default=False)
    # Of a GM, after a restore that may have let somebody back in.
    must_check_people = models.BooleanField(default=False, db_default=False)

    objects = SeatManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "folded"], name="one_seat_per_name"),
            models.UniqueConstraint(fields=["campaign", "account"], name="one_seat_per_account"),
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(is_owner=True), name="one_owner"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("party" if self.is_gm else "my-sheet", args=[self.campaign_id])

    @classmethod
    def onlooker(cls, campaign: Campaign) -> "Seat":
        """Nobody's, and never saved. It sees what everybody at the table may."""
        return cls(pk=0, campaign=campaign)

    @property
    def sees_odds(self) -> bool:
        return self.is_gm or self.campaign.rules.house.show_odds


class SpareKey(models.Model):
    """Lets a person's second account share one seat, and nothing else.

    It keeps a password leading to a seat after the GM has let a new device into it. Until the
    password is next typed that key opens nothing, as the old device may be lost. It also keeps a
    device at its tables when it signs in to another account.
    """

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="spare_key")
    account = models.ForeignKey(Account, models.CASCADE, related_name="spare_keys")
    in_use = models.BooleanField(default=False)


class Arrival(models.Model):
    """A browser was signed in by an answer that it may never have got."""

    digest = models.CharField(max_length=64, unique=True)
    account = models.ForeignKey(Account, models.CASCADE, related_name="arrivals")
    expires = models.DateTimeField()


class Link(models.Model):
    """A one-time link to an account, to one seat, or, with neither, to becoming the host."""

    digest = models.CharField(max_length=64, unique=True)
    account = models.ForeignKey(Account, models.CASCADE, null=True, related_name="links")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="links")
    expires = models.DateTimeField()


revoked.when_deleted(Link, lambda link: ("link", link.digest))


class Knock(models.Model):
    """Somebody who says that a seat is theirs, waiting for the GM to agree."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="knocks")
    account = models.ForeignKey(Account, models.CASCADE, related_name="knocks")
    at = models.DateTimeField(default=timezone.now)

    @property
    def campaign_id(self) -> int:
        return self.seat.campaign_id


class Receipt(models.Model):
    """A form that has been acted on, and where its answer led."""

    seat = models.ForeignKey(Seat, models.CASCADE, db_index=False, related_name="receipts")
    key = models.CharField(max_length=64)
    digest = models.CharField(max_length=32)
    location = models.TextField()
    entries = models.JSONField(default=list)  # the numbers of the first and last that it logged

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "key"], name="one_use_per_key")]


class Whereabouts(models.Model):
    """On PostgreSQL, one row that says which database this is. A restored dump has it wrong."""

    name = models.CharField(max_length=64)
