"""“Everyone rolls”."""

from collections.abc import Sequence

from campaign.turns import Turn
from rules.refusal import Refusal
from sheets.actions.record import QUIET, record, stop_waiting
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


def ask_again(turn: Turn, answer: Entry) -> None:
    """After an answer is undone, unless the table has moved on from its call."""
    call, character = answer.call, answer.character
    if not (call and character and character.in_play and answer.facts.get("asked")):
        return
    since = turn.campaign.entries.filter(number__gt=call.number, kind__in=(Kind.CALL, Kind.SESSION))
    merged = call.skill and call.skill.merged_into_id
    if turn.now < call.at + QUIET and not (merged or since.exists()):
        character.called = call
        character.save(update_fields=["called"])
