"""How far a campaign has got, and which webhooks are behind it."""

from datetime import datetime, timedelta

from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet

from campaign.config import epoch
from campaign.models import Campaign
from sheets.models import Course, GameSession, Stage, Webhook
from sheets.models.discord import STOPPING, Topic
from sheets.models.log import Entries

LONGEST_WAIT = timedelta(hours=24)


def webhook_of(campaign: Campaign) -> Webhook | None:
    return Webhook.objects.filter(campaign=campaign).first()


def unread(webhook: Webhook) -> Entries:
    campaign = webhook.campaign
    return campaign.entries.filter(number__range=(webhook.last_entry + 1, campaign.last_entry))


def present(campaign: Campaign, now: datetime) -> dict[str, int]:
    """The positions of a webhook that has nothing left to post."""
    # An open game session may yet lapse on the entry that is the last now.
    recapped = campaign.last_entry - campaign.is_playing(now)
    return {
        "last_entry": campaign.last_entry,
        "last_recap": max(recapped, 0),
        "last_downtime": campaign.last_entry,
        "last_request": campaign.courses.aggregate(last=Max("pk"))["last"] or 0,
    }


def starts(campaign: Campaign, now: datetime) -> dict[str, int]:
    """Where each topic would start, were it switched on now."""
    at = present(campaign, now)
    apart = {Topic.RECAPS: at["last_recap"], Topic.REQUESTS: at["last_request"]}
    return {topic.value: apart.get(topic, at["last_entry"]) for topic in Topic}


def working() -> QuerySet[Webhook]:
    return Webhook.objects.exclude(trouble__in=STOPPING)


def due(now: datetime) -> QuerySet[Webhook]:
    """Those that may have something to post, and that nobody is posting to."""
    own = {"campaign": OuterRef("campaign")}
    behind = (
        Q(test_asked__isnull=False)
        | Q(last_entry__lt=F("campaign__last_entry"))
        | Q(last_recap__lt=F("campaign__last_entry"), campaign__playing_until__lte=now)
        | Exists(GameSession.objects.filter(**own, last_entry__gt=OuterRef("last_recap")))
        | Exists(Course.objects.filter(**own, stage=Stage.ASKED, pk__gt=OuterRef("last_request")))
    )
    free = Q(leased_until__lte=now, resting_until__lte=now)
    clock_went_back = Q(resting_until__gt=now + LONGEST_WAIT)
    restored = ~Q(epoch=epoch.current())
    return working().filter(behind & (free | clock_went_back) | restored, campaign__deleted_at=None)
