"""Changing which fields every sheet has, and one character's values and XP mark."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from campaign import limits
from campaign.access import require_gm
from campaign.writing.writes import Write, action
from rules.names import pick
from rules.refusal import Refusal
from sheets.access import require_player_of
from sheets.fields.definitions import SETTINGS, ability_names, checked, heading, old_school_missing
from sheets.fields.events import FieldsChanged, MarkChange, MarkSet, ValueChange, ValuesChanged
from sheets.fields.queries import by_group
from sheets.fields.values import pool_of, read_value, store, values_of
from sheets.log.ledger import Ledger
from sheets.log.record import record
from sheets.models import Character, Entry, SheetField


@action
def add_field(write: Write, /, name: str, **settings: Any) -> SheetField:
    """The settings are group, kind, dice and pinned."""
    require_gm(write.seat)
    return _add(write, [SheetField(name=name, **settings)])[0]


@action
def add_missing(write: Write, wanted: Iterable[Mapping[str, Any]]) -> list[SheetField]:
    """Add a field with each of these settings, unless there is one of that name."""
    require_gm(write.seat)
    have = [heading(field) for field in write.campaign.sheet_fields.all()]
    have += ability_names(write.campaign.all_abilities)
    new = [SheetField(**each) for each in wanted if not pick(each["name"], have)]
    return _add(write, new) if new else []


@action
def add_old_school(write: Write) -> list[SheetField]:
    return add_missing(write, old_school_missing(write.campaign))


@action
def change_field(write: Write, /, field: SheetField, **settings: Any) -> None:
    require_gm(write.seat)
    before = {setting: getattr(field, setting) for setting in SETTINGS}
    fields = [field if each == field else each for each in write.campaign.sheet_fields.all()]
    for setting, value in settings.items():
        setattr(field, setting, value)
    others = [each for each in fields if each != field]
    checked(field, others, write.campaign.all_abilities).save()
    changed = {key: now for key, was in before.items() if (now := getattr(field, key)) != was}
    if "group" in changed:
        _arrange([*others, field])
    if changed:
        was = before["name"] if changed.pop("name", None) else ""
        record(write, FieldsChanged(how="changed", fields=(field.name,), was=was, settings=changed))


@action
def move_field(write: Write, field: SheetField, above: SheetField) -> None:
    """Put it above another. If that is in another group, the whole group goes with it."""
    require_gm(write.seat)
    fields = list(write.campaign.sheet_fields.all())
    if fields.index(field) <= fields.index(above):
        return
    moved = [field]
    if field.group != above.group:
        groups = by_group(fields)
        moved, above = groups[field.group], groups[above.group][0]
    rest = [each for each in fields if each not in moved]
    place = rest.index(above)
    _arrange([*rest[:place], *moved, *rest[place:]])
    record(write, FieldsChanged(how="moved", fields=tuple(map(str, moved))))


@action
def remove_field(write: Write, field: SheetField) -> None:
    require_gm(write.seat)
    filled = list(field.field_values.filter(character__undone=False).select_related("character"))
    ledger = Ledger(write)
    for value in filled:
        ledger.point_to(value.character)
    removed = FieldsChanged(
        how="removed",
        fields=(field.name,),
        settings={setting: getattr(field, setting) for setting in SETTINGS},
        position=field.position,
        values=tuple(value.text for value in filled),
    )
    ledger.log(removed)
    field.delete()


def _add(write: Write, new: list[SheetField]) -> list[SheetField]:
    fields = list(write.campaign.sheet_fields.all())
    if len(fields) + len(new) > limits.FIELDS:
        full = _("A sheet holds up to {most} fields, and that would make {count}. Remove some.")
        raise Refusal(full.format(most=limits.FIELDS, count=len(fields) + len(new)))
    for field in new:
        field.campaign = write.campaign
        fields.append(checked(field, fields, write.campaign.all_abilities))
    SheetField.objects.bulk_create(new)
    _arrange(fields)
    record(write, FieldsChanged(how="added", fields=tuple(map(str, new))))
    return new


def _arrange(fields: list[SheetField]) -> None:
    """In that order, but with each group together."""
    together = [field for group in by_group(fields).values() for field in group]
    for position, field in enumerate(together):
        field.position = position
    SheetField.objects.bulk_update(together, ["position"])


@action
def set_values(
    write: Write, character: Character, values: Mapping[SheetField, str | int]
) -> Entry | None:
    """As one entry. An empty text clears a field."""
    require_player_of(write.seat, character)
    now, changes = values_of(character), []
    for field, typed in values.items():
        if field.campaign_id != character.campaign_id:
            raise PermissionDenied(_("That belongs to another campaign."))
        before = now.get(field.pk, "")
        if typed != before and (after := read_value(field, str(typed), before)) != before:
            store(character, field, after)
            changes.append(ValueChange(field=field.name, before=before, after=after))
    return record(write, ValuesChanged(values=tuple(changes)), character) if changes else None


@action
def step_pool(write: Write, character: Character, field: SheetField, by: int) -> Entry | None:
    require_player_of(write.seat, character)
    pool = pool_of(character, field)
    moved = pool.moved(by)
    return None if moved == pool else set_values(write, character, {field: str(moved)})


@action
def set_mark(write: Write, character: Character, mark: int | None) -> Entry | None:
    require_player_of(write.seat, character)
    change = move_mark(character, mark or None)
    return record(write, MarkSet(mark=change), character) if change else None


def move_mark(character: Character, mark: int | None) -> MarkChange | None:
    """For an action to log."""
    if mark == character.xp_mark:
        return None
    change = MarkChange(before=character.xp_mark, after=mark)
    character.xp_mark = mark
    character.save(update_fields=["xp_mark"])
    return change
