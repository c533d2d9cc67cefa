"""“Everyone rolls”."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaign.access import require_gm
from campaign.writes import Write, action
from rules.notation import Roll
from rules.refusal import Refusal
from sheets.dice.actions import roll_dice
from sheets.log.record import record, withdraw_calls
from sheets.models import Character, Entry
from sheets.rolling.actions.rolls import roll
from sheets.rolling.events import Called, StoppedWaiting
from sheets.rolling.queries import awaited
from sheets.skills.names import skill_to_roll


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
    """Ask each phone, or roll for everyone at once. Those with no player never wait.

    It takes the place of any call that is open, unless it is sealed.
    """
    require_gm(write.seat)
    if ask and sealed:
        raise Refusal(_("Players cannot make a sealed roll. Roll for them now instead."), "B6")
    if not sealed:
        withdraw_calls(write)
    known = skill_to_roll(write, skill)
    names = tuple(character.name for character in characters)
    called = Called(names=names, modifier=modifier, sealed=sealed)
    entry = record(write, called, skill=known, practice=practice)
    for character in characters:
        if ask and character.seat and character.seat.account_id:
            character.called = entry
            character.save(update_fields=["called"])
        else:
            roll(
                write,
                character,
                known.name,
                modifier=modifier,
                practice=practice,
                sealed=sealed,
                call=entry,
            )
    return entry


@action
def roll_dice_for(
    write: Write,
    characters: Sequence[Character],
    dice: Roll,
    *,
    modifier: int = 0,
    practice: bool = False,
    sealed: bool = False,
) -> None:
    """The same ordinary dice for each. It is no call, and leaves an open one as it is."""
    require_gm(write.seat)
    for character in characters:
        roll_dice(write, character, dice, modifier=modifier, practice=practice, sealed=sealed)


@action
def stop_waiting(write: Write) -> None:
    """Logged, so that an answer which is undone afterwards is not asked for again."""
    require_gm(write.seat)
    if late := awaited(write.campaign, write.now):
        assert late[0].called
        skill = late[0].called.skill
        stopped = StoppedWaiting(names=tuple(character.name for character in late))
        record(write, stopped, skill=skill and skill.current)
    withdraw_calls(write)
