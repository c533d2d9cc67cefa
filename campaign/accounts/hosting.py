"""The host's say over other accounts."""

from campaign.access import require_host
from campaign.models import Account


def allow_campaigns(host: Account, other: Account, *, allow: bool) -> None:
    require_host(host)
    other.may_make_campaigns = allow
    other.save(update_fields=["may_make_campaigns"])
