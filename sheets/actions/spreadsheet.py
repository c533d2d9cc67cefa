"""Bringing a party in from a spreadsheet."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from campaign import seats
from campaign.turns import Turn
from rules.abilities import ABILITIES
from rules.words import fold
from sheets.actions import characters, levels, skills
from sheets.actions.ledger import Ledger
from sheets.models import Character, Counter, Kind, Skill, Status
from sheets.spreadsheet.party import Member
from sheets.spreadsheet.plan import Update


def import_party(turn: Turn, new: list[Member], updates: list[Update]) -> None:
    skill_named = cache(partial(skills.skill_named, turn))
    for member in new:
        add(turn, member, skill_named)
    for each in updates:
        update(turn, each.character, each.changes)
    skills.check_room(turn.campaign)


def add(turn: Turn, member: Member, skill_named: Callable[[str], Skill]) -> None:
    """Like a copy from paper, but without a search for each skill: there may be thousands."""
    ledger, details = Ledger(turn), fields(turn, member, {})
    status = details.pop("status", Status.ACTIVE)
    awarded = list(range(1, details.get("level", 1) + 1))
    character = characters.begin(ledger, awarded=awarded, **details)
    trained = {name: value for name, value in member.skills.items() if value is not None}
    ledger.put_on(character, {skill_named(name): value for name, value in trained.items()})
    characters.choose_skills(ledger, character, member.chosen)
    ledger.log(Kind.CREATION, character, facts={"paper": True})
    characters.set_status(turn, character, status)


def update(turn: Turn, character: Character, changes: Member) -> None:
    """Each kind of change is logged as if made by hand, so that it can be undone the same way."""
    details = fields(turn, changes, character.scores)
    if level := details.pop("level", None):
        # The row's skills include whatever its levels brought, so no award is due (B4).
        character.awarded = sorted({*character.awarded, *range(1, level + 1)})
        character.save(update_fields=["awarded"])
        levels.set_level(turn, character, level)
    counters = {Counter(key): details.pop(key) for key in Counter.values if key in details}
    characters.set_counters(turn, character, counters)
    characters.set_status(turn, character, details.pop("status", character.status))
    if changes.chosen:
        details["chosen"] = changes.chosen
    characters.edit(turn, character, **details)
    characters.correct(turn, character, changes.skills, "from a spreadsheet")


def fields(turn: Turn, member: Member, scores: dict[str, int]) -> dict[str, Any]:
    """A row's details as a character's fields. A player who is new gets a seat to claim."""
    details = dict(member.details)
    if player := details.pop("player", None):
        seated = turn.campaign.seats.filter(folded=fold(player)).first()
        details["seat"] = seated or seats.add(turn, player)
    if given := {name: details.pop(name) for name in ABILITIES if name in details}:
        details["scores"] = scores | given
    if "hp" in details:
        now, full = details["hp"]
        details |= {"hp": now, "hp_max": max(now, 0) if full is None else full}
    return details
