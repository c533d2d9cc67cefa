"""“Everyone rolls”."""

from collections.abc import Sequence

from campaign.turns import Turn
from rules.refusal import Refusal
from sheets.actions.record import record
from sheets.actions.rolls import roll
from sheets.actions.skills import skill_named
from sheets.models import Character, Entry, Kind


def call(
    turn: Turn,
    characters: Sequence[Character],
    skill: str,
    *,
    ask: bool,
    modifier: int = 0,
    practice: bool = False,
    sealed: bool = False,
) -> Entry:
    """Ask each phone, or roll for everyone at once. Those with no player never wait."""
    if ask and sealed:
        raise Refusal("Players cannot make a sealed roll. Roll for them now instead.", "B6")
    stop_waiting(turn)
    facts = {"names": [character.name for character in characters], "modifier": modifier}
    entry = record(turn, Kind.CALL, skill=skill_named(turn, skill), facts=facts, practice=practice)
    for character in characters:
        if ask and character.seat and character.seat.account_id:
            character.called = entry
            character.save(update_fields=["called"])
        else:
            roll(
                turn,
                character,
                skill,
                modifier=modifier,
                practice=practice,
                sealed=sealed,
                call=entry,
            )
    return entry


def stop_waiting(turn: Turn) -> None:
    turn.campaign.characters.exclude(called=None).update(called=None)
