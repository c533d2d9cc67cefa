"""Rolling ordinary dice, for a character or as the GM."""

from dataclasses import replace

from django.utils.translation import gettext as _

from campaign.access import require_gm
from campaign.writing import stamps
from campaign.writing.writes import Write, action
from rules.abilities import ability_name
from rules.dice import as_written
from rules.notation import Roll
from rules.refusal import Refusal
from rules.words import signed
from sheets.access import require_in_play, require_player_of
from sheets.dice.events import DiceRevealed, DiceRolled, DiceSealed
from sheets.gear import steps
from sheets.gear.packs import PARTY, Pack
from sheets.log.actions.notes import add_note
from sheets.log.events import event_of
from sheets.log.record import record
from sheets.log.secrets import goes_unannounced
from sheets.models import Character, Entry, Seal
from sheets.parts import Part


@action
def roll_dice(
    write: Write,
    character: Character | None,
    roll: Roll,
    *,
    modifier: int = 0,
    practice: bool = False,
    sealed: bool = False,
    note: str = "",
    call: Entry | None = None,
    asked: bool = False,
    line: str = "",
) -> Entry:
    """With no character, the roll is the GM's own. `asked` marks a phone's answer to the `call`.

    It spends one of the `line` of that name, in the character's gear or else in the party's.
    """
    if character:
        require_player_of(write.seat, character)
        require_in_play(character)
    if sealed or not character:
        require_gm(write.seat)
    unannounced, spent = goes_unannounced(write, sealed), None
    write.touch_only(*[stamps.GM] if sealed else ())
    if not unannounced:
        write.touch(Part.DICE.of(character))
    if line and not practice:
        spent = _spend(write, character, line, held_back=unannounced)
    outcome = roll.throw(write.dice, _purpose(character, roll, modifier), modifier)
    rolled = DiceRolled(
        dice=str(replace(roll, target=None)),
        purpose=roll.label,
        faces=outcome.faces,
        modifier=modifier,
        total=outcome.total,
        target=roll.target,
        moved_to=outcome.aim if outcome.aim != roll.target else None,
        real=write.dice.real,
        asked=asked,
        spent=spent,
    )
    event = (
        rolled
        if not sealed
        else DiceSealed(unannounced=unannounced, spent=None if unannounced else spent)
    )
    entry = record(write, event, character, practice=practice, call=call)
    if sealed:
        Seal.objects.create(entry=entry, outcome=rolled.stored())
    add_note(write, entry, note)
    return entry


def _spend(
    write: Write, character: Character | None, line: str, *, held_back: bool = False
) -> steps.Step | None:
    pack = Pack.of(write.campaign, character or PARTY)
    step = steps.spend(pack, line)
    if not held_back:
        pack.save()
        write.touch(pack.part)
    return step


def _purpose(character: Character | None, roll: Roll, modifier: int) -> str:
    """What real dice are asked for."""
    what = f"{ability_name(roll.label)} {as_written(roll)}".strip()
    if modifier:
        what = _("{roll} at {modifier}").format(roll=what, modifier=signed(modifier))
    return _("{name}’s {roll}").format(name=character, roll=what) if character else what


@action
def reveal_dice(write: Write, entry: Entry) -> Entry:
    require_gm(write.seat)
    if hasattr(entry, "undo"):
        raise Refusal(_("That roll was undone, so it cannot be revealed."), "B6")
    if not hasattr(entry, "seal"):
        raise Refusal(_("That roll is not sealed: everyone can see it already."), "B6")
    rolled = event_of(entry).unsealed(entry.seal.outcome)
    if not isinstance(rolled, DiceRolled):
        raise Refusal(_("That sealed roll cannot be read. Roll it again."), "B6")
    entry.seal.delete()
    if rolled.spent and event_of(entry).unannounced:  # until now, players would have noticed
        try:
            spent = _spend(write, entry.character, rolled.spent.line)
        except Refusal:  # it has been used up or removed since
            spent = None
        rolled = rolled.model_copy(update={"spent": spent})
    revealed = DiceRevealed(**dict(rolled), of=entry.number)
    columns = {"practice": entry.practice, "call": entry.call, "reveals": entry}
    return record(write, revealed, entry.character, None, **columns)
