from collections.abc import Iterable

from campaign.access import require_gm
from campaign.models import Campaign
from campaign.writing.writes import Write, action
from sheets.campaigns.skill_list.actions import set_list


@action
def change_settings(write: Write, /, skills: Iterable[str] | None = None, **fields: str) -> None:
    require_gm(write.seat)
    if skills is not None:
        set_list(write, skills)
    Campaign.objects.filter(pk=write.campaign.pk).update(**fields)
