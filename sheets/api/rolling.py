"""A program's roll, which counts once for each Idempotency-Key."""

from collections.abc import Callable

from ninja.errors import HttpError

from campaign import receipts
from campaign.models import Seat
from campaign.writes import Write, begin_write
from rules import notation
from rules.refusal import Refusal
from sheets import access
from sheets.api import queries
from sheets.api.schemas import ToRoll
from sheets.dice.forms import DiceForm
from sheets.log.lines import Line
from sheets.models import Character, Entry
from sheets.rolling import slips
from sheets.rolling.actions import calls, rolls
from sheets.rolling.forms import RollForm

KEY_USED = "That Idempotency-Key was used for another roll. Send a new one."


class Repeat(Exception):
    """Leaves the write with nothing saved. It carries the first answer."""


def roll_once(who: Callable[[], Seat], character_id: int, asked: ToRoll, key: str | None) -> str:
    """The entry, as JSON. Of two that come at once, the second waits for the campaign's lock."""
    said = (character_id, asked.skill, asked.dice)
    try:
        with begin_write(who) as write:
            if key and (first := receipts.recall(write.seat, key)):
                if not receipts.is_of(first, said):
                    raise HttpError(409, KEY_USED)
                raise Repeat(first.location)
            entry = _roll(write, access.own_character(write.seat, character_id), asked)
            answer = queries.entry(Line.just_made(write.seat, entry)).model_dump_json()
            if key:
                receipts.remember(write.seat, key, said, answer)
    except Repeat as repeat:
        return str(repeat)
    return answer


def _roll(write: Write, character: Character, asked: ToRoll) -> Entry:
    """Read as the sheet reads what is typed into it, so a “skill” of 2d6 is dice."""
    if bool(asked.skill) == bool(asked.dice):
        raise Refusal('Send either {"skill": "Climb"} or {"dice": "2d6+1"}.')
    field = RollForm.base_fields["skill"] if asked.skill else DiceForm.base_fields["dice"]
    typed = field.clean(asked.skill or asked.dice)
    if asked.dice or slips.is_dice(write, typed):
        return calls.roll_or_answer(write, character, notation.read(typed))
    return rolls.roll(write, character, typed)[0]
