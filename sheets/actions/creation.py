"""Making a character by the rules."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from campaign.models import Campaign
from campaign.turns import Turn
from rules.creation import Choices, Start, check_chosen
from rules.letters import Letters
from rules.pips import Pips
from sheets.actions.characters import begin, choose_skills
from sheets.actions.ledger import Ledger
from sheets.actions.levels import give_awards, place
from sheets.actions.skills import find_skill, on_sheet
from sheets.models import Character, Kind


def start_for(
    campaign: Campaign, choices: Choices, thief: bool, scores: Mapping[str, int]
) -> Start:
    assert isinstance(campaign.rules, Letters)

    def current(name: str) -> str:
        return str(find_skill(campaign, name) or name)

    choices = replace(
        choices,
        background=current(choices.background),
        novice=[*map(current, choices.novice)],
        unable=[*map(current, choices.unable)],
    )
    tied = campaign.skills.filter(merged_into=None).exclude(ability="")
    return Start(
        campaign.rules, choices, thief, scores, dict(tied.values_list("folded", "ability"))
    )


def create(
    turn: Turn,
    name: str,
    choices: Choices | None = None,
    chosen: Collection[str] = (),
    pips: Mapping[str, int] | None = None,
    **details: Any,
) -> Character:
    """Letters takes `choices`. Pips takes a Scoundrel's `chosen` skills and any `pips` to place."""
    rules, ledger = turn.campaign.rules, Ledger(turn)
    character = begin(ledger, name, **details)
    if isinstance(rules, Pips):
        check_chosen(rules, character.slots, chosen)
        choose_skills(ledger, character, chosen)
    else:
        start = start_for(turn.campaign, choices or Choices(""), character.thief, character.scores)
        start.check()
        for skill, value in start.values().items():
            ledger.set_skill(on_sheet(turn, character, skill), value)
    give_awards(ledger, character)
    ledger.log(Kind.CREATION, character, facts={"paper": False})
    if pips:
        place(turn, character, pips)
    return character
