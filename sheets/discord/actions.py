"""The GM's side. None of these calls Discord: the poster finds what they store."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from campaign import revoked
from campaign.access import require_gm
from campaign.config import epoch
from campaign.writing import stamps
from campaign.writing.writes import Write, action
from rules.refusal import Refusal
from sheets.discord.queries import present, starts, webhook_of
from sheets.models import Webhook
from sheets.models.discord import Topic, Trouble


@action
def connect(write: Write, discord_id: str, token: str, thread_id: str = "") -> None:
    """A new address gets a new row, so that a post still under way cannot write to it."""
    require_gm(write.seat)
    write.touch_only(stamps.GM)
    campaign, topics = write.campaign, set(Topic.values) - {Topic.ROLLS}
    if old := webhook_of(campaign):
        is_same = (old.discord_id, old.token, old.thread_id) == (discord_id, token, thread_id)
        if is_same and not old.has_stopped:
            return
        topics = set(old.topics)
        old.delete()
    webhook = Webhook.objects.create(
        campaign=campaign,
        discord_id=discord_id,
        token=token,
        thread_id=thread_id,
        topics={topic: at for topic, at in starts(campaign, write.now).items() if topic in topics},
        epoch=epoch.current(),
        **present(campaign, write.now),
    )
    revoked.discard(webhook.way)


@action
def choose(write: Write, changes: Mapping[str, bool]) -> None:
    """Switch topics on or off. One that is switched on starts from now."""
    require_gm(write.seat)
    write.touch_only(stamps.GM)
    webhook = _connected(write)
    topics = starts(write.campaign, write.now) | webhook.topics
    webhook.topics = {
        topic: at for topic, at in topics.items() if changes.get(topic, topic in webhook.topics)
    }
    webhook.save(update_fields=["topics"])


@action
def ask_for_test(write: Write) -> None:
    require_gm(write.seat)
    write.touch_only(stamps.GM)
    webhook = _connected(write)
    if webhook.has_stopped:
        raise Refusal(webhook.advice)
    row = Webhook.objects.filter(pk=webhook.pk)
    row.update(test_asked=write.now)
    row.filter(trouble__in=[Trouble.UNREACHABLE, Trouble.FAILING]).update(resting_until=write.now)


@action
def disconnect(write: Write) -> None:
    require_gm(write.seat)
    write.touch_only(stamps.GM)
    if webhook := webhook_of(write.campaign):
        webhook.delete()


def _connected(write: Write) -> Webhook:
    if not (webhook := webhook_of(write.campaign)):
        raise Refusal(_("Discord is not connected. Paste a webhook’s address first."))
    return webhook
