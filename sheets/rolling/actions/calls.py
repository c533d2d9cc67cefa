"""“Everyone rolls”."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaign.access import require_gm
from campaign.writes import Write, action
from rules.refusal import Refusal
from sheets.log.record import record, withdraw_calls
from sheets.models import Character, Entry
from sheets.rolling.actions.rolls import roll
from sheets.rolling.events import Called
from sheets.skills.names import skill_named


@action
def call(
    write: Write,
    characters: Sequence[Character],
    skill: str,
    *,
    ask: bool,
    modifier: int = 0,
    practice: bool = False,
    sealed: bool = False,
) -> Entry:
    """Ask each phone, or roll for everyone at once. Those with no player never wait."""
    require_gm(write.seat)
    if ask and sealed:
        raise Refusal(_("Players cannot make a sealed roll. Roll for them now instead."), "B6")
    withdraw_calls(write)
    called = Called(names=tuple(character.name for character in characters), modifier=modifier)
    entry = record(write, called, skill=skill_named(write, skill), practice=practice)
    for character in characters:
        if ask and character.seat and character.seat.account_id:
            character.called = entry
            character.save(update_fields=["called"])
        else:
            roll(
                write,
                character,
                skill,
                modifier=modifier,
                practice=practice,
                sealed=sealed,
                call=entry,
            )
    return entry


@action
def stop_waiting(write: Write) -> None:
    require_gm(write.seat)
    withdraw_calls(write)
