from dataclasses import replace

from campaign.models import Campaign
from rules.creation import Newcomer, Start
from rules.names import fold
from sheets.skills.names import find_skill


def start_for(campaign: Campaign, newcomer: Newcomer) -> Start:
    """A newcomer under the campaign's rules, with its spellings and its ties to abilities."""

    def current(name: str) -> str:
        return str(find_skill(campaign, name) or name)

    picked = newcomer.choices
    choices = replace(
        picked,
        background=current(picked.background),
        novice=[*map(current, picked.novice)],
        unable=[*map(current, picked.unable)],
    )
    ties = campaign.skills.filter(merged_into=None).exclude(ability="")
    tied = {fold(skill.name): skill.ability for skill in ties}
    return campaign.rules.start(replace(newcomer, choices=choices, tied=tied))
