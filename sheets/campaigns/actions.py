from collections.abc import Iterable

from campaign.access import require_gm
from campaign.models import Campaign
from campaign.writing.writes import Write, action
from rules.skill_lines import Line
from sheets.campaigns.skill_list.actions import set_lines


@action
def change_settings(write: Write, /, skills: Iterable[Line] | None = None, **fields: str) -> None:
    require_gm(write.seat)
    if skills is not None:
        set_lines(write, skills)
    Campaign.objects.filter(pk=write.campaign.pk).update(**fields)
