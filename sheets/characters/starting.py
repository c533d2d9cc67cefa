from collections import Counter
from dataclasses import replace
from random import Random

from campaign.models import Campaign
from rules.chance import Stranger, roll_stranger
from rules.creation import Choices, Newcomer, Start
from rules.names import by_name, fold
from sheets.skills.names import name_meant
from sheets.skills.queries import listed_names


def start_for(campaign: Campaign, newcomer: Newcomer) -> Start:
    """A newcomer under the campaign's rules, with its spellings and its ties to abilities."""

    def current(name: str) -> str:
        return name and name_meant(campaign, name)

    picked = newcomer.choices
    choices = replace(
        picked,
        background=current(picked.background),
        novice=[*map(current, picked.novice)],
        unable=[*map(current, picked.unable)],
    )
    placed: Counter[str] = Counter()
    for name, amount in newcomer.placed.items():
        placed[current(name)] += amount
    chosen = [*map(current, newcomer.chosen)]
    ties = campaign.skills.filter(merged_into=None).exclude(ability="")
    tied = {fold(skill.name): skill.ability for skill in ties}
    return campaign.rules.creation.start(
        replace(newcomer, choices=choices, chosen=chosen, placed=placed, tied=tied)
    )


def roll_newcomer(campaign: Campaign, random: Random) -> tuple[Stranger, Newcomer]:
    """A legal first-level character. Its background skill is from the list, if there is one."""
    stranger = roll_stranger(random, campaign.characters.values_list("name", flat=True))
    listed = listed_names(campaign)
    choices = Choices(random.choice(listed or [stranger.trade]))
    start = start_for(campaign, Newcomer(scores=stranger.scores, choices=choices))
    tied = campaign.skills.filter(merged_into=None, listed=False).exclude(ability="")
    unlisted = (
        by_name(tied.values_list("name", flat=True))
        if campaign.rules.creation.starting_skills
        else []
    )
    return stranger, start.at_random(random, [*listed, *unlisted])
