from collections import Counter
from dataclasses import replace
from random import Random

from campaign.models import Campaign
from rules.abilities import ABILITIES
from rules.chance import Stranger, roll_stranger
from rules.creation import Choices, Newcomer, Start
from rules.names import by_name, fold
from sheets.skills.names import name_meant
from sheets.skills.queries import listed_names, tied_skills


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
    # By label, as refusals name them. Skills are tied to the usual six only.
    labels = {each.key: each.label for each in campaign.abilities if each.key in ABILITIES}
    tied = {fold(skill.name): labels[skill.ability] for skill in tied_skills(campaign)}
    scores = {labels[key]: score for key, score in newcomer.scores.items() if key in labels}
    return campaign.rules.creation.start(
        replace(newcomer, choices=choices, chosen=chosen, placed=placed, tied=tied, scores=scores)
    )


def roll_newcomer(campaign: Campaign, random: Random) -> tuple[Stranger, Newcomer]:
    """A legal first-level character. Its background skill is from the list, if there is one."""
    taken = campaign.characters.values_list("name", flat=True)
    stranger = roll_stranger(random, taken, [each.key for each in campaign.all_abilities])
    listed = listed_names(campaign)
    choices = Choices(random.choice(listed or [stranger.trade]))
    start = start_for(campaign, Newcomer(scores=stranger.scores, choices=choices))
    tied = tied_skills(campaign).filter(listed=False)
    unlisted = (
        by_name(tied.values_list("name", flat=True))
        if campaign.rules.creation.starting_skills
        else []
    )
    return stranger, start.at_random(random, [*listed, *unlisted])
