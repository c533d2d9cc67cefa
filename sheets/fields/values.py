"""What a field holds. It is stored as text, and a number in plain digits."""

import re

from django.utils.translation import gettext as _

from campaign import limits
from rules.names import tidy
from rules.numbers import read_number
from rules.refusal import Refusal
from rules.words import figure
from sheets.models import Character, FieldKind, FieldValue, SheetField


def as_number(text: str) -> int | None:
    """None if it is empty, or holds words, as it may from when the field was a text."""
    return int(text) if re.fullmatch(r"-?[0-9]{1,6}", text) else None


def shown(text: str) -> str:
    return text if as_number(text) is None else text.replace("-", "−")


def scale(field: SheetField) -> tuple[int, int]:
    return (0 if field.is_check else -limits.FIELD_NUMBER), limits.FIELD_NUMBER


def read_value(field: SheetField, typed: str) -> str:
    """As it is stored."""
    if len(typed) > limits.LINE or len(text := tidy(typed)) > limits.NAME:
        long = _("{field} holds up to {most} characters. Shorten it.")
        raise Refusal(long.format(field=field, most=limits.NAME))
    if field.kind == FieldKind.TEXT or not text:
        return text
    low, high = scale(field)
    if not low <= (number := read_number(text)) <= high:
        outside = _("{field} takes a whole number from {low} to {high}.")
        raise Refusal(outside.format(field=field, low=figure(low), high=figure(high)))
    return str(number)


def values_of(character: Character) -> dict[int, str]:
    """By the field's key."""
    return dict(character.field_values.values_list("field", "text"))


def store(character: Character, field: SheetField, text: str) -> None:
    if text:
        FieldValue.objects.update_or_create({"text": text}, character=character, field=field)
    else:
        character.field_values.filter(field=field).delete()
