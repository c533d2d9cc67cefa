"""“Everyone rolls”."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaign.access import require_gm
from campaign.writing.writes import Write, action
from rules.notation import Roll
from rules.refusal import Refusal
from rules.terms import PLAIN, Terms
from sheets.access import require_player_of
from sheets.dice.actions import roll_dice
from sheets.log.events import event_of
from sheets.log.record import record, withdraw_calls
from sheets.log.secrets import goes_unannounced
from sheets.models import Character, Entry
from sheets.rolling import answers, checks
from sheets.rolling.actions.rolls import roll
from sheets.rolling.calls import asked_for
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
    terms: Terms = PLAIN,
    practice: bool = False,
    sealed: bool = False,
) -> Entry:
    """Ask each phone, or roll for everyone at once. Those with no player never wait.

    It takes the place of any call that is open, unless it is sealed.
    """
    require_gm(write.seat)
    _make_way(write, ask=ask, sealed=sealed)
    known = skill_to_roll(write, skill)
    names = tuple(character.name for character in characters)
    called = Called(
        names=names,
        modifier=modifier,
        **terms._asdict(),
        sealed=sealed,
        unannounced=goes_unannounced(write, sealed),
    )
    entry = record(write, called, skill=known, practice=practice)
    for character in characters:
        if not (ask and _ask(character, entry)):
            roll(
                write,
                character,
                known.name,
                modifier=modifier,
                terms=terms,
                practice=practice,
                sealed=sealed,
                call=entry,
            )
    return entry


@action
def call_check(
    write: Write,
    characters: Sequence[Character],
    check: str,
    *,
    ask: bool,
    modifier: int = 0,
    practice: bool = False,
    sealed: bool = False,
) -> Entry:
    """A `call` for a check field or an ability, which each rolls against their own number.

    A phone is asked even if its sheet has no number, so that its player can fill it in.
    """
    require_gm(write.seat)
    _make_way(write, ask=ask, sealed=sealed)
    if not (rolls := checks.rolls_of(characters, check)):
        nobody = _("None of them has a number for {check}. Fill it in under Stats on their sheets.")
        raise Refusal(nobody.format(check=check), "D2")
    called = Called(
        skill=check,
        is_check=True,
        names=tuple(character.name for character in rolls),
        lacking=tuple(character.name for character in characters if character not in rolls),
        modifier=modifier,
        sealed=sealed,
        unannounced=goes_unannounced(write, sealed),
    )
    entry = record(write, called, practice=practice)
    for each in characters:
        if not (ask and _ask(each, entry)) and (dice := rolls.get(each)):
            roll_dice(
                write, each, dice, modifier=modifier, practice=practice, sealed=sealed, call=entry
            )
    return entry


def _make_way(write: Write, *, ask: bool, sealed: bool) -> None:
    if ask and sealed:
        raise Refusal(_("Players cannot make a sealed roll. Roll for them now instead."), "B6")
    if sealed:
        write.touch_only()
    else:
        withdraw_calls(write)


def _ask(character: Character, call: Entry) -> bool:
    """Whether there was a phone to ask."""
    if character.lent_to_id:  # the call may have begun a game session, and so ended the loan
        character.refresh_from_db(fields=["lent_to"])
    if not (character.player and character.player.account_id):
        return False
    character.called = call
    character.save(update_fields=["called"])
    return True


@action
def roll_or_answer(
    write: Write,
    character: Character,
    dice: Roll,
    *,
    modifier: int = 0,
    practice: bool = False,
    sealed: bool = False,
    note: str = "",
    seen: answers.Seen | None = None,
    line: str = "",
) -> Entry:
    """Ordinary dice from a sheet. Those that a call waits for answer it, on its terms."""
    require_player_of(write.seat, character)
    write.touch_only()
    call = None if sealed else character.open_call(write.now)
    terms = call and event_of(call)
    if call and isinstance(terms, Called) and terms.is_answered_by(dice, asked_for(call)):
        answers.take(write, character, call, seen)
        modifier, practice = modifier + terms.modifier, practice or call.practice
    else:
        if not sealed:
            answers.refuse_late(dice.name, call, seen)
        call = None
    return roll_dice(
        write,
        character,
        dice,
        modifier=modifier,
        practice=practice,
        sealed=sealed,
        note=note,
        call=call,
        asked=bool(call),
        line=line,
    )


@action
def roll_dice_for(
    write: Write,
    characters: Sequence[Character],
    dice: Roll,
    *,
    ask: bool = False,
    modifier: int = 0,
    practice: bool = False,
    sealed: bool = False,
) -> None:
    """The same ordinary dice for each. Unless it asks, it leaves an open call as it is."""
    require_gm(write.seat)
    entry = None
    if ask:
        _make_way(write, ask=ask, sealed=sealed)
        names = tuple(character.name for character in characters)
        called = Called(skill=dice.name, dice=str(dice), names=names, modifier=modifier)
        entry = record(write, called, practice=practice)
    else:
        write.touch_only()
    for each in characters:
        if not (entry and _ask(each, entry)):
            roll_dice(
                write, each, dice, modifier=modifier, practice=practice, sealed=sealed, call=entry
            )


@action
def stop_waiting(write: Write) -> None:
    """Logged, so that an answer which is undone afterwards is not asked for again."""
    require_gm(write.seat)
    if late := awaited(write.campaign, write.now):
        assert late[0].called
        skill = late[0].called.skill
        names = tuple(character.name for character in late)
        stopped = StoppedWaiting(names=names, skill=asked_for(late[0].called))
        record(write, stopped, skill=skill and skill.current, call=late[0].called)
    withdraw_calls(write)
