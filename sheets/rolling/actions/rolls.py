"""Attempts: open, practice (B5) and sealed (B6). And the roll that a Thief may buy after one."""

from typing import Any

from django.utils.translation import gettext as _

from campaign.access import require_gm
from campaign.writing import stamps
from campaign.writing.writes import Write, action
from rules.refusal import Refusal
from rules.terms import PLAIN, Terms
from rules.words import signed
from sheets.access import require_in_play, require_player_of
from sheets.dice.actions import reveal_dice
from sheets.dice.events import DiceSealed
from sheets.log.actions.notes import add_note
from sheets.log.events import event_of
from sheets.log.facts import Thrown
from sheets.log.ledger import Ledger, sheet_skill_of
from sheets.log.secrets import goes_unannounced
from sheets.models import Character, Counter, Entry, Seal, SheetSkill
from sheets.rolling import answers
from sheets.rolling.events import Bought, Called, Revealed, Rolled, Sealed
from sheets.rolling.queries import sealed_between, success_to_follow
from sheets.skills.names import on_sheet


@action
def roll(
    write: Write,
    character: Character,
    skill: str,
    *,
    modifier: int = 0,
    terms: Terms = PLAIN,
    practice: bool = False,
    sealed: bool = False,
    note: str = "",
    call: Entry | None = None,
    seen: answers.Seen | None = None,
) -> tuple[Entry, SheetSkill]:
    """`call` is for the GM's rolls on everyone's behalf. A phone's answer finds its own."""
    require_player_of(write.seat, character)
    if sealed or call:
        require_gm(write.seat)
    require_in_play(character)
    write.touch_only(*[stamps.GM] if sealed else ())
    row = on_sheet(write, character, skill)
    asked = None if call or sealed else character.open_call(write.now)
    is_answer = asked and asked.skill and asked.skill.current.pk == row.skill_id
    if asked and is_answer and isinstance(called := event_of(asked), Called):
        answers.take(write, character, call := asked, seen)
        modifier += called.modifier
        terms = Terms(terms.edge + called.edge, called.needs)
        practice = practice or asked.practice
    elif not sealed:
        answers.refuse_late(skill, asked, seen)

    rules, for_nothing = write.campaign.rules.on(terms), practice or row.skill.never_ticks
    purpose = ", ".join([_purpose(row, modifier, practice), *rules.terms.words])
    attempt = rules.attempt(
        row.value, write.dice, skill=purpose, modifier=modifier, practice=for_nothing
    )
    rolled = Rolled.of_attempt(rules, attempt, row.value, modifier).model_copy(
        update={"real": write.dice.real, "asked": bool(asked and asked == call)}
        | ({"expected": 0.0} if for_nothing else {})
    )
    if sealed:
        ledger, event = Ledger(write), Sealed(unannounced=goes_unannounced(write, sealed))
        if not event.unannounced:  # or else a new skill joins the sheet at the reveal
            ledger.set_skill(row, row.value)
        entry = ledger.log(event, character, row.skill, practice=practice, call=call)
        Seal.objects.create(entry=entry, outcome=rolled.stored())
    else:
        entry = _land(write, rolled, row, practice=practice, call=call)
    if note:
        add_note(write, entry, note)
    return entry, row


def _purpose(row: SheetSkill, modifier: int, practice: bool) -> str:
    """What real dice are asked for."""
    sentences = {
        (False, False): _("{name}’s {skill}"),
        (True, False): _("{name}’s {skill} at {modifier}"),
        (False, True): _("{name}’s {skill}, as practice"),
        (True, True): _("{name}’s {skill} at {modifier}, as practice"),
    }
    sentence = sentences[bool(modifier), practice]
    return sentence.format(name=row.character, skill=row.skill, modifier=signed(modifier))


def _land(write: Write, rolled: Rolled, row: SheetSkill, **columns: Any) -> Entry:
    """Add what a roll earned to the skill as it stands, and log it."""
    before, was_ticked, ledger = row.value, row.ticked, Ledger(write)
    ledger.set_skill(row, ledger.rules.gain(before, rolled.earned))
    if ledger.rules.growth and rolled.earned:
        ledger.earn_tick(row)
    earned = row.value - before + row.ticked - was_ticked
    rolled = rolled.model_copy(
        update={"earned": earned, "expected": 0.0 if was_ticked else rolled.expected}
    )
    return ledger.log(rolled, row.character, row.skill, **columns)


@action
def reveal(write: Write, entry: Entry) -> Entry:
    require_gm(write.seat)
    if entry.character and entry.character.undone:
        raise Refusal(_("That character was undone, so the roll cannot be revealed."), "B6")
    if entry.kind == DiceSealed.kind:
        return reveal_dice(write, entry)
    if hasattr(entry, "undo"):
        raise Refusal(_("That roll was undone, so it cannot be revealed."), "B6")
    if not (hasattr(entry, "seal") and entry.character and entry.skill):
        raise Refusal(_("That roll is not sealed: everyone can see it already."), "B6")
    rolled = event_of(entry).unsealed(entry.seal.outcome)
    if not isinstance(rolled, Rolled):
        raise Refusal(_("That sealed roll cannot be read. Roll it again."), "B6")
    entry.seal.delete()
    revealed = Revealed(**dict(rolled), of=entry.number)
    row = sheet_skill_of(write, entry.character, entry.skill.current)
    return _land(write, revealed, row, practice=entry.practice, call=entry.call, reveals=entry)


@action
def reveal_all(write: Write, up_to: int, down_to: int = 0) -> None:
    """Reveal those that the GM was shown: an older one, or a co-GM's since, stays sealed."""
    require_gm(write.seat)
    for entry in sealed_between(write.campaign.pk, down_to, up_to):
        reveal(write, entry)


@action
def buy_roll(write: Write, character: Character, after: int | None = None) -> Entry:
    """`after` is the number of the success that the player was looking at."""
    require_player_of(write.seat, character)
    rules, success = write.campaign.rules, success_to_follow(character)
    improvement = rules.levels.require_improvement(bought=True)
    assert success.skill
    if after not in (None, success.number):
        passed = _("{name} has rolled again since, so that offer has passed.")
        raise Refusal(passed.format(name=character), "L6")
    row, ledger = sheet_skill_of(write, character, success.skill.current), Ledger(write)
    throw, value = improvement.improve(row.value, write.dice, skill=row.skill.name)
    ledger.add(character, Counter.XP, -improvement.price)
    ledger.set_skill(row, value)
    bought = Bought(throws=(Thrown.of(rules, throw),), real=write.dice.real)
    return ledger.log(bought, character, row.skill)
