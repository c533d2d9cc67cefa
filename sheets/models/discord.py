from enum import StrEnum, auto

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from campaign import revoked
from campaign.models import Campaign


class Topic(models.TextChoices):
    RATINGS = "ratings", gettext_lazy("Skills that grow")
    LEVELS = "levels", gettext_lazy("New levels")
    DEATHS = "deaths", gettext_lazy("Deaths")
    REQUESTS = "requests", gettext_lazy("That a training request is waiting")
    RECAPS = "recaps", gettext_lazy("A short recap of each game session and downtime")
    ROLLS = "rolls", gettext_lazy("Every open roll, for remote play")


class Trouble(StrEnum):
    UNREACHABLE = auto()
    FAILING = auto()
    LIMITED = auto()
    REFUSED = auto()
    GONE = auto()
    NO_THREAD = auto()


STOPPING = (Trouble.GONE, Trouble.NO_THREAD)  # until an address is pasted again

ADVICE = {
    Trouble.UNREACHABLE: gettext_lazy(
        "Discord could not be reached. Check that Skillbook’s computer is on the internet. "
        "Skillbook keeps trying, and will catch up."
    ),
    Trouble.FAILING: gettext_lazy(
        "Discord answered with an error. Skillbook keeps trying, and will catch up."
    ),
    Trouble.LIMITED: gettext_lazy(
        "Discord asked for a pause. Skillbook will catch up when it is over."
    ),
    Trouble.REFUSED: gettext_lazy("Discord refused a post, so it was left out."),
    Trouble.GONE: gettext_lazy(
        "Discord does not know this webhook, so posting has stopped. It was deleted, or its "
        "address was cut short. Copy the address again and paste it below."
    ),
    Trouble.NO_THREAD: gettext_lazy(
        "Discord needs a thread to post in: this is a forum, or the thread is not in this "
        "channel. Paste the address again, with ?thread_id= and the thread’s id at its end."
    ),
}


class Webhook(models.Model):
    """Where a campaign's news is posted on Discord, and how far the posting has got."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="webhook")
    discord_id = models.CharField(max_length=20)
    token = models.CharField(max_length=200)
    thread_id = models.CharField(max_length=20, blank=True)  # empty for the channel itself
    # Each topic that is on, and where its position stood when it was switched on.
    topics = models.JSONField(default=dict)
    test_asked = models.DateTimeField(null=True, blank=True)  # empty once it has been sent

    # The positions: all up to these has been dealt with.
    last_entry = models.PositiveIntegerField(default=0)
    last_recap = models.PositiveIntegerField(default=0)  # the entry that ended its game session
    last_downtime = models.PositiveIntegerField(default=0, db_default=0)  # its last entry
    last_request = models.PositiveBigIntegerField(default=0)  # the key of a course
    epoch = models.CharField(max_length=16)

    # Whichever process raises the version has the lease, and it alone may post.
    version = models.PositiveBigIntegerField(default=0)
    leased_until = models.DateTimeField(default=timezone.now)
    resting_until = models.DateTimeField(default=timezone.now)

    delivered = models.DateTimeField(null=True, blank=True)
    failed = models.DateTimeField(null=True, blank=True)
    failures = models.PositiveIntegerField(default=0)  # in a row
    trouble = models.CharField(max_length=12, blank=True)  # of the latest try

    @property
    def has_stopped(self) -> bool:
        return self.trouble in STOPPING

    @property
    def advice(self) -> str:
        return str(ADVICE[Trouble(self.trouble)]) if self.trouble else ""

    @property
    def way(self) -> revoked.Way:
        return "webhook", self.campaign_id, self.token


revoked.when_deleted(Webhook, lambda webhook: webhook.way)
