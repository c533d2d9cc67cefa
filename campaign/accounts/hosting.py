"""The host's say over other accounts, and over deleted campaigns."""

from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign import revoked, ways
from campaign.access import require_host
from campaign.models import Account, Campaign
from rules.refusal import Refusal

KEPT_FOR = timedelta(days=30)


def allow_campaigns(host: Account, other: Account, *, allow: bool) -> None:
    require_host(host)
    other.may_make_campaigns = allow
    other.save(update_fields=["may_make_campaigns"])
    (revoked.discard if allow else revoked.add)(ways.making_campaigns(other))


def deleted_campaigns() -> QuerySet[Campaign]:
    """Those that can still be brought back."""
    since = timezone.now() - KEPT_FOR
    return Campaign.with_deleted.filter(deleted_at__gt=since).order_by("-deleted_at")


def bring_back(host: Account, campaign: Campaign) -> None:
    require_host(host)
    deleted_campaigns().filter(pk=campaign.pk).update(deleted_at=None, revision=F("revision") + 1)
    if not Campaign.objects.filter(pk=campaign.pk).exists():
        raise Refusal(_("That campaign is gone for good. Only a backup or its file still has it."))
