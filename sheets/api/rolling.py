"""A program's roll, which counts once for each Idempotency-Key."""

from functools import partial

from django.core.exceptions import PermissionDenied
from ninja.errors import HttpError

from campaign.models import Receipt
from campaign.writing import receipts
from campaign.writing.writes import Write, begin_write
from rules import notation
from rules.names import fold
from rules.refusal import Refusal
from sheets import access
from sheets.api import queries
from sheets.api.authentication import ApiRequest, locked_seat
from sheets.api.schemas import ToRoll
from sheets.dice.forms import DiceForm
from sheets.log.lines import just_made
from sheets.models import Character, Entry, Token
from sheets.rolling import misspellings
from sheets.rolling.actions import calls, rolls
from sheets.rolling.calls import asked_for
from sheets.rolling.forms import RollForm

KEY_USED = "That Idempotency-Key was used for another roll. Send a new one."
ONLY_READS = "This token only reads. Make another under People, and tick “May roll”."
NEAR_MISS = 'Did you mean “{meant}”? Send that, or add "new": true to make “{typed}” a new skill.'


class Repeat(Exception):
    """Raised to roll the write back when a key is sent again. It carries the first answer."""


def roll_once(request: ApiRequest, character_id: int, asked: ToRoll, key: str | None) -> str:
    """The entry, as JSON. Of two that come at once, the second waits for the campaign's lock."""
    token, said = request.auth, (character_id, asked.skill, asked.dice)
    if not token.may_roll:
        raise PermissionDenied(ONLY_READS)
    try:
        with begin_write(partial(locked_seat, request)) as write:
            if key and (first := _receipt(token, key)):
                if not receipts.is_of(first, said):
                    raise HttpError(409, KEY_USED)
                raise Repeat(first.location)
            entry = _roll(write, access.played_character(write.seat, character_id), asked)
            answer = queries.entry(just_made(write.seat, entry)).model_dump_json()
            if key:
                receipts.remember(write.seat, (token.digest, key), said, answer)
    except Repeat as repeat:
        return str(repeat)
    return answer


def _receipt(token: Token, key: str) -> Receipt | None:
    """This token's receipt, or one stored in format 2, when a seat's tokens shared their keys."""
    return receipts.recall(token.seat, (token.digest, key)) or receipts.recall(token.seat, key)


def _roll(write: Write, character: Character, asked: ToRoll) -> Entry:
    """Read as the sheet reads what is typed into it, so a “skill” of 2d6 is dice."""
    if bool(asked.skill) == bool(asked.dice):
        raise Refusal('Send either {"skill": "Climb"} or {"dice": "2d6+1"}.')
    field = RollForm.base_fields["skill"] if asked.skill else DiceForm.base_fields["dice"]
    typed = field.clean(asked.skill or asked.dice)
    if asked.dice or misspellings.is_dice(write, typed):
        return calls.roll_or_answer(write, character, notation.read(typed))
    if not asked.new and (check := misspellings.as_check(character, typed)):
        return calls.roll_or_answer(write, character, check)
    is_meant = asked.new or _is_called_for(write, character, typed)
    if not is_meant and (meant := misspellings.nearest(write, typed)):
        raise Refusal(NEAR_MISS.format(meant=meant, typed=typed))
    return rolls.roll(write, character, typed)[0]


def _is_called_for(write: Write, character: Character, skill: str) -> bool:
    """The GM may ask for a skill that is on no sheet yet."""
    call = character.open_call(write.now)
    return bool(call and fold(asked_for(call)) == fold(skill))
