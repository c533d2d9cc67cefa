"""Changing what is written on a character's sheet."""

from collections.abc import Collection, Mapping
from typing import Any

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from campaign.access import require_gm
from campaign.models import Campaign, Seat
from campaign.writing.writes import Write, action
from rules.names import pick
from rules.refusal import Refusal
from sheets.access import require_owner_of, require_player_of
from sheets.characters.deaths import epitaph_of
from sheets.characters.events import (
    UNDOABLE,
    Corrected,
    CountersChanged,
    Edited,
    Remembered,
    Replaced,
    StatusChanged,
    Undoable,
)
from sheets.log.ledger import Ledger
from sheets.log.record import record
from sheets.models import Character, Counter, Entry, Status, TextKind
from sheets.skills.names import on_sheet
from sheets.versions.texts import of_private_notes

GM_FIELDS = {"thief", "slots", "chosen", "guild"}


def check_name(campaign: Campaign, name: str, character: Character | None = None) -> None:
    others = campaign.characters.exclude(pk=character.pk if character else 0)
    if pick(name, others.values_list("name", flat=True)):
        taken = _("This campaign has a character called {name} already. Choose another name.")
        raise Refusal(taken.format(name=name))


def choose_skills(ledger: Ledger, character: Character, names: Collection[str]) -> None:
    """Mark a Scoundrel's chosen skills (P6)."""
    if len(names) > character.slots:
        raise Refusal(
            _(
                "Each slot buys one chosen skill, and that is {chosen} for {slots}. "
                "Choose fewer, or add slots."
            ).format(chosen=len(names), slots=character.slots),
            "P6",
        )
    character.sheet_skills.update(chosen=False)
    for name in names:
        row = on_sheet(ledger.write, character, name)
        if row.chosen:
            twice = _("{skill} is chosen twice. Choose different skills.")
            raise Refusal(twice.format(skill=row.skill), "P6")
        ledger.set_skill(row, row.value)
        row.chosen = True
        row.save()


@action
def edit(
    write: Write, /, character: Character, *, pass_on_notes: bool = False, **changes: Any
) -> None:
    """Change a sheet's texts, its player, or what the GM alone may change.

    A new player gets the private notes only with `pass_on_notes`.
    """
    require_owner_of(write.seat, character)
    if changes.keys() & GM_FIELDS:
        require_gm(write.seat)
    texts = {field: changes.pop(field) for field in UNDOABLE if field in changes}
    if changes:
        _change(write, character, changes, pass_on_notes=pass_on_notes)
    _rewrite(write, character, texts)


def _rewrite(write: Write, character: Character, texts: Mapping[Undoable, Any]) -> None:
    """Save the texts that Undo can restore. They get their own entry, which it reverses whole."""
    replaced = []
    for field, text in texts.items():
        if text != (before := getattr(character, field)):
            replaced.append(Replaced(field=field, before=before, mark=Replaced.mark_of(text)))
            setattr(character, field, text)
    if fields := tuple(sorted(each.field for each in replaced)):
        character.save(update_fields=fields)
        record(write, Edited(fields=fields, replaced=tuple(replaced)), character)


def _change(
    write: Write, character: Character, changes: dict[str, Any], *, pass_on_notes: bool
) -> None:
    edited = Edited(
        fields=tuple(sorted(changes)),
        was=character.name if "name" in changes else "",
        player=str(changes["seat"] or "") if "seat" in changes else None,
        teaches=changes.get("teaches"),
    )
    if "name" in changes:
        check_name(write.campaign, changes["name"], character)
    if "seat" in changes:
        character.teaches, character.lent_to = False, None  # the new player has agreed to neither
        if not (pass_on_notes and character.private_notes):
            _swap_private_notes(character, changes["seat"])
        character.seat = changes.pop("seat")
    if "private_notes" in changes:
        of_private_notes(character).keep(character.private_notes, changes["private_notes"])
    chosen = changes.pop("chosen", None)
    for field, value in changes.items():
        setattr(character, field, value)
    character.save()
    ledger = Ledger(write)
    if chosen is None:
        chosen = [row.skill.name for row in character.sheet_skills.filter(chosen=True)]
    choose_skills(ledger, character, chosen)
    ledger.log(edited, character)


def _swap_private_notes(character: Character, player: Seat | None) -> None:
    """Set the present player's aside, and bring back any that were set aside for the next."""
    if character.private_notes:
        character.former_texts.create(
            campaign=character.campaign,
            kind=TextKind.SET_ASIDE,
            seat=character.seat,
            text=character.private_notes,
        )
    character.private_notes = ""
    if theirs := character.former_texts.filter(kind=TextKind.SET_ASIDE, seat=player).last():
        character.private_notes = theirs.text
        theirs.delete()


@action
def offer_to_teach(write: Write, character: Character, teaches: bool) -> None:
    require_owner_of(write.seat, character)
    player = character.seat
    if teaches and player and player.account_id and player != write.seat:
        theirs = _("It is for {player} to agree that {name} teaches.")
        raise PermissionDenied(theirs.format(player=player, name=character))
    if teaches != character.teaches:
        edit(write, character, teaches=teaches)


@action
def set_status(write: Write, /, character: Character, status: Status, **epitaph: str) -> None:
    """A death may have a `cause` and `last_words`. Adding them later logs no second death."""
    require_owner_of(write.seat, character)
    epitaph = epitaph if status == Status.DEAD else {}
    if character.status != status:
        character.status, character.called = status, None
        character.save(update_fields=["status", "called"])
        record(write, StatusChanged.model_validate({"status": status, **epitaph}), character)
    elif epitaph:
        write_epitaph(write, character, **epitaph)


@action
def write_epitaph(write: Write, /, character: Character, **epitaph: str) -> None:
    """Add or mend the `cause` of a death, its `last_words`, or both."""
    require_owner_of(write.seat, character)
    if character.status != Status.DEAD:
        alive = _("{name} is not dead, so there is no epitaph to write. Mark them dead first.")
        raise Refusal(alive.format(name=character))
    before = epitaph_of(character)
    if before | epitaph != before:
        record(write, Remembered.model_validate(before | epitaph), character)


@action
def set_counters(write: Write, character: Character, values: Mapping[Counter, int]) -> Entry | None:
    require_player_of(write.seat, character)
    write.touch_only()
    ledger = Ledger(write)
    for counter, value in values.items():
        ledger.set_counter(character, counter, value)
    return ledger.log(CountersChanged(), character) if ledger.effects else None


@action
def correct(
    write: Write,
    character: Character,
    values: Mapping[str, int | None],
    why: str = "",
    *,
    ticked: Collection[str] = (),
    from_spreadsheet: bool = False,
) -> Entry | None:
    """Set skills by hand, as one entry. None takes a skill off the sheet, or back to its base."""
    require_gm(write.seat)
    ledger, removed = Ledger(write), []
    for skill, value in values.items():
        row = on_sheet(write, character, skill)
        if value is not None or row.pk:
            ledger.set_skill(
                row, ledger.rules.starts_at(row.skill.base) if value is None else value
            )
            ledger.set_tick(row, skill in ticked)
        is_removed = not (row.skill.listed or row.chosen)
        if value is None and row.pk and (is_removed or row.skill.base is not None):
            ledger.empty(row)
            removed += [row.skill.name] * is_removed
    if not ledger.effects:
        return None
    corrected = Corrected(removed=tuple(removed), why=why, from_spreadsheet=from_spreadsheet)
    return ledger.log(corrected, character)
