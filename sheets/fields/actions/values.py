"""Changing one character's fields and XP mark."""

from collections.abc import Mapping

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from campaign.writing.writes import Write, action
from sheets.access import require_player_of
from sheets.fields.events import MarkChange, MarkSet, ValueChange, ValuesChanged
from sheets.fields.values import read_value, store, values_of
from sheets.log.record import record
from sheets.models import Character, Entry, SheetField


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
        if typed != before and (after := read_value(field, str(typed))) != before:
            store(character, field, after)
            changes.append(ValueChange(field=field.name, before=before, after=after))
    return record(write, ValuesChanged(values=tuple(changes)), character) if changes else None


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
