"""What the database knows of a post, before and after the call. Nothing is held in between.

The lease is a row's version and a time, not a lock, so it works alike on SQLite, on PostgreSQL and
through a pooler, and runs out by itself if its process dies.
"""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F
from django.utils import timezone, translation

from campaign.config import epoch
from campaign.models import Campaign
from sheets.discord import queries
from sheets.discord.client import TIMEOUT_SECONDS, Answer
from sheets.discord.news import News, greeting, news_for
from sheets.models import Webhook
from sheets.models.discord import STOPPING, Trouble

LEASE = timedelta(seconds=2 * TIMEOUT_SECONDS)
GAP_SECONDS = 2  # between posts, and added to the pause by each failure in a row
LONGEST_RETRY_SECONDS = 60


class Delivery(NamedTuple):
    webhook: Webhook  # as it was before
    content: str
    positions: dict[str, int]


def claim(pk: int, now: datetime | None = None) -> Delivery | None:
    """The next post, if there is one and no other process has taken it."""
    now = now or timezone.now()
    if not (webhook := queries.due(now).select_related("campaign").filter(pk=pk).first()):
        return None
    if webhook.epoch != epoch.current():
        # What was waiting when the backup was made has most likely been posted since.
        present = queries.present(webhook.campaign, now)
        starts = queries.starts(webhook.campaign, now)
        afresh = {"topics": {topic: starts[topic] for topic in webhook.topics}, **present}
        _advance(webhook, epoch=epoch.current(), test_asked=None, leased_until=now, **afresh)
        return None
    with translation.override(webhook.campaign.language), timezone.override(webhook.campaign.zone):
        news = News(greeting(webhook), {}) if webhook.test_asked else news_for(webhook, now)
    if not news.content:
        _advance(webhook, **news.positions)
        return None
    now = max(now, timezone.now())
    if not _advance(webhook, leased_until=now + LEASE, resting_until=now):
        return None
    return Delivery(webhook, *news)


def settle(delivery: Delivery, answer: Answer, now: datetime | None = None) -> None:
    """Store what came of it, unless the lease has passed to another process meanwhile."""
    now, webhook = now or timezone.now(), delivery.webhook
    failures = webhook.failures + 1 if answer.trouble else 0
    pause = max(GAP_SECONDS, min(GAP_SECONDS * failures, LONGEST_RETRY_SECONDS), answer.wait)
    outcome: dict[str, Any] = {
        "failed" if answer.trouble else "delivered": now,
        "trouble": answer.trouble,
        "failures": failures,
        "leased_until": now,
        "resting_until": now + timedelta(seconds=min(pause, queries.LONGEST_WAIT.total_seconds())),
    }
    row = Webhook.objects.filter(pk=webhook.pk, version=webhook.version + 1)
    with transaction.atomic():
        if _changes_the_page(webhook, answer, now):  # first, in the order that a write locks
            Campaign.objects.filter(pk=webhook.campaign_id).update(revision=F("revision") + 1)
        if answer.trouble in ("", Trouble.REFUSED, *STOPPING):  # another try would not help
            outcome |= delivery.positions
            row.filter(test_asked=webhook.test_asked).update(test_asked=None)
        row.update(version=F("version") + 1, **outcome)


def _advance(webhook: Webhook, **fields: Any) -> bool:
    """Change the row, if no other process has done so since it was read."""
    row = Webhook.objects.filter(pk=webhook.pk, version=webhook.version)
    return bool(row.update(version=webhook.version + 1, **fields))


def _changes_the_page(webhook: Webhook, answer: Answer, now: datetime) -> bool:
    """Whether to redraw the settings page. That makes every open page ask again, so it is rare."""
    shown = webhook.failed if answer.trouble else webhook.delivered
    if not shown or answer.trouble != webhook.trouble:
        return True
    return bool(webhook.test_asked) or now - shown > timedelta(minutes=1)
