"""What the GM picks from when asking for a roll, and who is best at it."""

from typing import Any, NamedTuple

from django.http import QueryDict

from campaign import limits
from campaign.models import Campaign, Seat
from rules import notation
from rules.abilities import ability_name
from rules.names import by_name
from sheets.access import in_play
from sheets.log.events import event_of
from sheets.models import Entry
from sheets.party.roster import Party, everyone_at
from sheets.party.tonight.queries import here
from sheets.rolling import checks, misspellings
from sheets.rolling.events import Called
from sheets.skills.names import known_skill

USUAL = 5
LOOKED_AT = 20  # calls


class Choice(NamedTuple):
    """A skill and a check may have one name, so a chip says which it is."""

    kind: str
    name: str

    @property
    def shown(self) -> str:
        return ability_name(self.name) if self.kind == "check" else self.name


def choices(gm: Seat, party: Party) -> dict[str, list[Choice]]:
    """`usual` is what was last called for, by name, so that a call moves no chip."""
    offered = [Choice("skill", name) for _pk, name in party.index.skills]
    offered += [Choice("check", name) for name in party.checks]
    calls = Entry.visible_to(gm).of(Called).order_by("-number")[:LOOKED_AT]
    events = (event for event in map(event_of, calls) if isinstance(event, Called))
    called = (Choice("check" if each.is_check else "skill", each.skill) for each in events)
    common = (Choice("skill", name) for name in party.index.commonest * gm.campaign.rules.has_bases)
    usual = list(dict.fromkeys([*(each for each in called if each in offered), *common, *offered]))
    return {
        "offered": offered,
        "usual": by_name(usual[:USUAL], lambda each: each.shown),
        "twins": [
            each for each in usual[:USUAL] if each.name in party.checks and each.kind == "skill"
        ],
    }


def meant(campaign: Campaign, data: QueryDict) -> tuple[str, str]:
    """A skill or dice, and a check."""
    typed, check = data.get("skill", ""), data.get("save", "")
    kind, _colon, picked = data.get("pick", "").partition(":")
    if check or len(typed) > limits.LINE or "\0" in typed:
        return typed, check
    if not typed.strip():
        return ("", picked) if kind == "check" else (picked, "")
    check = misspellings.check_named(campaign, typed)
    return "" if check else typed, check


def best_at(campaign: Campaign, name: str, check: str) -> dict[str, Any]:
    """Tonight's characters from the best down, and apart from them those who are untrained."""
    if max(len(name), len(check)) > limits.NAME or not (name + check).isprintable():
        return {}
    if check:
        rolls = checks.rolls_of(here(campaign, in_play(campaign)), check)
        aims = [(character, roll.target) for character, roll in rolls.items() if roll.target]
        aims.sort(key=lambda aim: -aim[1].number if aim[1].under else aim[1].number)
        return {"check": check, "aims": aims}
    if skill := known_skill(campaign, name):
        cells, start = everyone_at(campaign, skill), campaign.rules.starts_at(skill.base)
        marked = [cell for cell in cells if cell.value not in (None, start)]
        untrained = [cell for cell in cells if cell not in marked]
        return {"skill": skill.name, "marked": marked, "untrained": untrained, "start": start}
    if why := misspellings.not_called(campaign, name):
        return {"not_rolled": why}
    return {"is_dice": notation.has_dice(name), "is_new": bool(name.strip())} | {
        "start": campaign.rules.untrained
    }
