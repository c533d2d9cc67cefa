"""Making a character, and changing what is written on its sheet."""

from collections.abc import Collection, Mapping
from typing import Any

from campaign import limits
from campaign.turns import Turn
from rules.refusal import Refusal
from rules.words import fold
from sheets.actions.ledger import Ledger
from sheets.actions.record import record
from sheets.actions.skills import on_sheet
from sheets.models import Character, Counter, Entry, Kind, Status


def check_name(turn: Turn, name: str, character: Character | None = None) -> None:
    others = turn.campaign.characters.exclude(pk=character.pk if character else 0)
    if fold(name) in map(fold, others.values_list("name", flat=True)):
        raise Refusal(f"This campaign has a character called {name} already. Choose another name.")


def begin(ledger: Ledger, name: str, **details: Any) -> Character:
    """Save a new character from its fields. Its counters go through the ledger."""
    campaign = ledger.turn.campaign
    check_name(ledger.turn, name)
    if campaign.characters.count() >= limits.CHARACTERS:
        raise Refusal(
            f"This campaign has {limits.CHARACTERS} characters, the most it can hold. "
            "Reuse a retired one, or start a new campaign."
        )
    counters = {Counter(key): details.pop(key) for key in Counter.values if key in details}
    character = campaign.characters.create(name=name, **details)
    for counter, value in ({Counter.LEVEL: 1} | counters).items():
        ledger.set_counter(character, counter, value)
    return character


def copy_from_paper(
    turn: Turn, name: str, skills: Mapping[str, int], chosen: Collection[str] = (), **details: Any
) -> Character:
    """A character as it stands on paper: any values, and no awards waiting (B4)."""
    ledger = Ledger(turn)
    character = begin(ledger, name, **details)
    character.awarded = list(range(1, character.level + 1))
    character.save(update_fields=["awarded"])
    for skill, value in skills.items():
        ledger.set_skill(on_sheet(turn, character, skill), value)
    choose_skills(ledger, character, chosen)
    ledger.log(Kind.CREATION, character, facts={"paper": True})
    return character


def choose_skills(ledger: Ledger, character: Character, names: Collection[str]) -> None:
    """Mark a Scoundrel's chosen skills (P6)."""
    if len(names) > character.slots:
        raise Refusal(
            f"Each slot buys one chosen skill, and that is {len(names)} for {character.slots}. "
            "Choose fewer, or add slots.",
            "P6",
        )
    character.sheet_skills.update(chosen=False)
    for name in names:
        held = on_sheet(ledger.turn, character, name)
        if held.chosen:
            raise Refusal(f"{held.skill} is chosen twice. Choose different skills.", "P6")
        ledger.set_skill(held, held.value)
        held.chosen = True
        held.save()


def edit(turn: Turn, character: Character, **changes: Any) -> None:
    """Change a sheet's texts, its player, or what the GM alone may change."""
    if not changes:
        return
    facts: dict[str, Any] = {"fields": sorted(changes)}
    if "name" in changes:
        check_name(turn, changes["name"], character)
        facts["was"] = character.name
    if "seat" in changes:
        facts["player"] = str(changes["seat"] or "")
        character.teaches = False  # the new player has not agreed to it
    chosen = changes.pop("chosen", None)
    for field, value in changes.items():
        setattr(character, field, value)
    character.save()
    ledger = Ledger(turn)
    if chosen is None:
        chosen = [held.skill.name for held in character.sheet_skills.filter(chosen=True)]
    choose_skills(ledger, character, chosen)
    ledger.log(Kind.EDIT, character, facts=facts)


def set_status(turn: Turn, character: Character, status: Status) -> None:
    if character.status != status:
        character.status, character.called = status, None
        character.save(update_fields=["status", "called"])
        record(turn, Kind.STATUS, character, facts={"status": str(status)})


def set_counters(turn: Turn, character: Character, values: Mapping[Counter, int]) -> Entry | None:
    ledger = Ledger(turn)
    for counter, value in values.items():
        ledger.set_counter(character, counter, value)
    return ledger.log(Kind.COUNTER, character) if ledger.effects else None


def correct(
    turn: Turn, character: Character, values: Mapping[str, int | None], why: str = ""
) -> Entry | None:
    """Set skills by hand, as one entry. None takes a skill off the sheet."""
    ledger, untrained, removed = Ledger(turn), turn.campaign.rules.untrained, []
    for skill, value in values.items():
        held = on_sheet(turn, character, skill)
        if value is not None or held.pk:
            ledger.set_skill(held, untrained if value is None else value)
        if value is None and held.pk and not (held.skill.listed or held.chosen):
            ledger.take_off(held)
            removed.append(held.skill.name)
    if not (ledger.effects or removed):
        return None
    return ledger.log(Kind.CORRECTION, character, facts={"why": why, "removed": removed})
