"""Bringing a party in from a spreadsheet."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from campaign.access import require_gm
from campaign.seats import seating
from campaign.writes import Write, action
from rules.abilities import ABILITIES
from rules.names import fold
from sheets.characters.actions import creation, editing
from sheets.characters.events import Created
from sheets.levels import actions as levels
from sheets.log.ledger import Ledger
from sheets.models import Character, Counter, Skill, Status
from sheets.skills import names
from sheets.spreadsheets.plan import Update
from sheets.spreadsheets.reading import Member


@action
def import_party(write: Write, new: list[Member], updates: list[Update]) -> None:
    require_gm(write.seat)
    skill_named = cache(partial(names.skill_named, write))
    for member in new:
        _add(write, member, skill_named)
    for each in updates:
        _update(write, each.character, each.changes)
    names.check_room(write.campaign)


def _add(write: Write, member: Member, skill_named: Callable[[str], Skill]) -> None:
    """Like a copy from paper, but without a search for each skill: there may be thousands."""
    ledger, details = Ledger(write), _fields(write, member, {})
    status = details.pop("status", Status.ACTIVE)
    awarded = list(range(1, details.get("level", 1) + 1))
    character = creation.begin(ledger, awarded=awarded, **details)
    trained = {name: value for name, value in member.skills.items() if value is not None}
    ledger.put_on(character, {skill_named(name): value for name, value in trained.items()})
    editing.choose_skills(ledger, character, member.chosen)
    ledger.log(Created(paper=True), character)
    editing.set_status(write, character, status)


def _update(write: Write, character: Character, changes: Member) -> None:
    """Each kind of change is logged as if made by hand, so that it can be undone the same way."""
    details = _fields(write, changes, character.scores)
    if level := details.pop("level", None):
        # The row's skills include whatever its levels brought, so no award is due (B4).
        character.awarded = sorted({*character.awarded, *range(1, level + 1)})
        character.save(update_fields=["awarded"])
        levels.set_level(write, character, level)
    counters = {Counter(key): details.pop(key) for key in Counter.values if key in details}
    editing.set_counters(write, character, counters)
    editing.set_status(write, character, details.pop("status", character.status))
    if changes.chosen:
        details["chosen"] = changes.chosen
    editing.edit(write, character, **details)
    editing.correct(write, character, changes.skills, from_spreadsheet=True)


def _fields(write: Write, member: Member, scores: dict[str, int]) -> dict[str, Any]:
    """A row's details as a character's fields. A player who is new gets a seat to claim."""
    details = dict(member.details)
    if player := details.pop("player", None):
        seated = write.campaign.seats.filter(folded=fold(player)).first()
        details["seat"] = seated or seating.add(write, player)
    if given := {name: details.pop(name) for name in ABILITIES if name in details}:
        details["scores"] = scores | given
    if "hp" in details:
        now, full = details["hp"]
        details |= {"hp": now, "hp_max": max(now, 0) if full is None else full}
    return details
