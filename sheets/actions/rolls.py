"""Attempts: open, practice (B5) and sealed (B6)."""

from typing import Any

from django.db.models import QuerySet

from campaign.turns import Turn
from rules.dice import Throw
from rules.refusal import Refusal
from rules.words import signed
from sheets.actions.ledger import Ledger
from sheets.actions.notes import add_note
from sheets.actions.skills import on_sheet
from sheets.models import Character, Entry, Kind, Seal, SheetSkill, Skill


def require_in_play(character: Character) -> None:
    if not character.in_play:
        raise Refusal(f"{character} is {character.status}. Bring them back first, on their sheet.")


def throw_fact(turn: Turn, throw: Throw) -> dict[str, Any]:
    lucky = turn.campaign.rules.is_lucky(throw)
    return {"dice": str(throw.dice), "faces": list(throw.faces), "lucky": lucky}


def call_to_answer(turn: Turn, character: Character, skill: Skill) -> Entry | None:
    """A game session that has lapsed is not closed until the next entry, but its call is over."""
    call = character.called if turn.campaign.is_playing(turn.now) else None
    return call if call and call.skill_id == skill.pk else None


def roll(
    turn: Turn,
    character: Character,
    skill: str,
    *,
    modifier: int = 0,
    practice: bool = False,
    sealed: bool = False,
    note: str = "",
    call: Entry | None = None,
) -> tuple[Entry, SheetSkill]:
    require_in_play(character)
    rules, held = turn.campaign.rules, on_sheet(turn, character, skill)
    asked = None if call or sealed else call_to_answer(turn, character, held.skill)
    if asked:
        call, character.called = asked, None
        character.save(update_fields=["called"])
        modifier += asked.facts["modifier"]
        practice = practice or asked.practice

    terms = f" at {signed(modifier)}" * bool(modifier) + ", as practice" * practice
    attempt = rules.attempt(
        held.value,
        turn.dice,
        skill=f"{character}’s {held.skill}{terms}",
        modifier=modifier,
        practice=practice,
    )
    outcome = {
        "success": attempt.success,
        "chance": float(rules.chance(held.value, modifier)),
        "expected": 0 if practice else float(rules.expected(held.value, modifier)),
        "earned": attempt.earned,
        "facts": {
            "rating": rules.label(held.value),
            "value": held.value,
            "throws": [throw_fact(turn, each) for each in (attempt.first, attempt.second) if each],
            "modifier": modifier,
            "real": turn.dice.real,
            **({"asked": True} if asked else {}),
        },
    }
    if sealed:
        ledger = Ledger(turn)
        ledger.set_skill(held, held.value)
        entry = ledger.log(Kind.SEALED, character, held.skill, practice=practice, call=call)
        Seal.objects.create(entry=entry, outcome=outcome)
    else:
        entry = _land(turn, Kind.ROLL, held, outcome, practice=practice, call=call)
    add_note(turn, entry, note)
    return entry, held


def reveal(turn: Turn, entry: Entry) -> Entry:
    if hasattr(entry, "undo"):
        raise Refusal("That roll was undone, so it cannot be revealed.", "B6")
    if not (hasattr(entry, "seal") and entry.character and entry.skill):
        raise Refusal("That roll is not sealed: everyone can see it already.", "B6")
    outcome = entry.seal.outcome
    outcome["facts"]["of"] = entry.number
    entry.seal.delete()
    held = on_sheet(turn, entry.character, entry.skill.current)
    return _land(
        turn, Kind.REVEAL, held, outcome, practice=entry.practice, call=entry.call, reveals=entry
    )


def still_sealed(campaign: int) -> QuerySet[Entry]:
    sealed = Entry.objects.filter(campaign=campaign, kind=Kind.SEALED, undo=None)
    return sealed.filter(pk__in=Seal.objects.values("entry"))


def reveal_all(turn: Turn, up_to: int) -> None:
    """Reveal those that the GM could see: a roll sealed meanwhile by a co-GM stays sealed."""
    for entry in still_sealed(turn.campaign.pk).filter(number__lte=up_to).order_by("number"):
        reveal(turn, entry)


def _land(
    turn: Turn, kind: Kind, held: SheetSkill, outcome: dict[str, Any], **columns: Any
) -> Entry:
    """Add what a roll earned to the skill as it stands, and log it."""
    before, ledger = held.value, Ledger(turn)
    ledger.set_skill(held, turn.campaign.rules.gain(before, outcome["earned"]))
    columns |= outcome | {"earned": held.value - before}
    return ledger.log(kind, held.character, held.skill, **columns)
