"""What a field holds. It is stored as text, and a number in plain digits."""

import re

from django.utils.translation import gettext as _

from campaign import limits
from rules.names import tidy
from rules.numbers import is_change, read_number, split_out_of
from rules.refusal import Refusal
from rules.words import figure
from sheets.fields.pools import Pool
from sheets.models import Character, FieldKind, FieldValue, SheetField


def as_number(text: str) -> int | None:
    """None if it is empty, or holds words, as it may from when the field was a text."""
    return int(text) if re.fullmatch(r"-?[0-9]{1,6}", text) else None


def shown(text: str) -> str:
    return text if as_number(text) is None else text.replace("-", "−")


def scale(field: SheetField) -> tuple[int, int]:
    return (0 if field.is_check else -limits.FIELD_NUMBER), limits.FIELD_NUMBER


def without_per_cent(field: SheetField, text: str) -> str:
    """60% is 60 to a field that rolls a d100."""
    return re.sub(r"(?<=\d)\s?%\s?$", "", text) if field.dice == "d100" else text


def read_value(field: SheetField, typed: str, before: str = "") -> str:
    """As it is stored. In a pool that had something `before`, 9 is what is left."""
    if len(typed) > limits.LINE or len(text := tidy(typed)) > limits.NAME:
        long = _("{field} holds up to {most} characters. Shorten it.")
        raise Refusal(long.format(field=field, most=limits.NAME))
    if field.kind == FieldKind.TEXT or not text:
        return text
    text = without_per_cent(field, text)
    if field.kind == FieldKind.POOL:
        return str(_read_pool(field, text, Pool.stored(before)))
    low, high = scale(field)
    if not low <= (number := read_number(text)) <= high:
        outside = _("{field} takes a whole number from {low} to {high}.")
        raise Refusal(outside.format(field=field, low=figure(low), high=figure(high)))
    return str(number)


def _read_pool(field: SheetField, text: str, before: Pool | None) -> Pool:
    if is_change(text):
        advice = _(
            "Type what {field} should be now. To add or take away, tap its number on the sheet."
        )
        raise Refusal(advice.format(field=field))
    try:
        now, *full = map(read_number, split_out_of(text))
    except Refusal:
        advice = _("Write what is left of {field} and then what it holds when full, like 7/12.")
        raise Refusal(advice.format(field=field)) from None
    if before and not full:
        return Pool.checked(field.name, now, before.full)
    return Pool.checked(field.name, now, full[0] if full else now)


def pool_of(character: Character, field: SheetField) -> Pool:
    pool = Pool.stored(values_of(character).get(field.pk, ""))
    if field.kind != FieldKind.POOL or not pool:
        changed = _("{field} has been changed meanwhile. Look at it under Stats, and try again.")
        raise Refusal(changed.format(field=field))
    return pool


def values_of(character: Character) -> dict[int, str]:
    """By the field's key."""
    return dict(character.field_values.values_list("field", "text"))


def store(character: Character, field: SheetField, text: str) -> None:
    if text:
        FieldValue.objects.update_or_create({"text": text}, character=character, field=field)
    else:
        character.field_values.filter(field=field).delete()
