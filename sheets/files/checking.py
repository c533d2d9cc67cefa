"""Reads a file and checks it before anything is written. The first fault ends it."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _
from pydantic import TypeAdapter, ValidationError

from campaign import limits
from rules.refusal import Refusal
from rules.words import figure
from sheets.files import consistency, parsing, schema
from sheets.files.schema import LISTS, File

FORMAT = re.compile(rf'"format"\s*:\s*"{schema.FORMAT}"')
VERSION = re.compile(r'"version"\s*:\s*(\d{1,9})')
MOST_PARTS = 1000  # of a row, apart from its facts. Pydantic would report on each of them

_adapter = cache(TypeAdapter)


def damaged(cause: str) -> Refusal:
    return Refusal(
        _(
            "This campaign file is damaged, so nothing was imported: {cause}. Export it again."
        ).format(cause=cause)
    )


def is_campaign_file(path: Path) -> bool:
    """By how it begins, as Skillbook writes one."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return bool(re.match(rf"\s*{{\s*{FORMAT.pattern}", file.read(200)))


def read(content: bytes) -> File:
    cursor = parsing.Cursor(_text(content))
    try:
        file = _file(cursor)
    except parsing.CutShort:
        raise damaged(_("it is cut short")) from None
    except parsing.TooLarge as error:
        too_large = _("something on line {line} is far too large")
        raise damaged(too_large.format(line=figure(error.line))) from None
    except parsing.Malformed as error:
        malformed = _("line {line} is not the JSON that belongs there")
        raise damaged(malformed.format(line=figure(error.line))) from None
    for cause in consistency.faults(file):
        raise damaged(cause)
    return file


def _text(content: bytes) -> str:
    """Decode it, and refuse anything but a campaign file in a format that this version knows."""
    if content.startswith((b"SQLite format 3", b"\x1f\x8b")):
        raise Refusal(
            _(
                "This is a backup of a whole Skillbook, not a campaign file. The host brings it "
                "back with “skillbook restore”, or on PostgreSQL as the manual says."
            )
        )
    if content.startswith(b"PK"):
        raise Refusal(_("This is a zip or a spreadsheet. Choose one campaign’s .json file."))
    if len(content) > limits.CAMPAIGN_FILE_BYTES:
        raise Refusal(
            _("A campaign file may be {megabytes} MB at most.").format(
                megabytes=limits.CAMPAIGN_FILE_BYTES // limits.MB
            )
        )
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        if "end of data" in error.reason:
            raise damaged(_("it is cut short")) from None
        raise Refusal(
            _("This is not a campaign file, which is JSON in UTF-8. Export one from its Settings.")
        ) from None
    if not FORMAT.search(text):
        raise Refusal(
            _("This is not a Skillbook campaign file. Export one from a campaign’s Settings.")
        )
    if (version := VERSION.search(text)) and int(version[1]) > schema.VERSION:
        raise Refusal(
            _("This file is from a newer Skillbook (format {version}). Upgrade this one.").format(
                version=version[1]
            )
        )
    return text


def _file(cursor: parsing.Cursor) -> File:
    found: dict[str, Any] = {}
    for key in cursor.keys():  # noqa: SIM118
        if key in LISTS:
            found[key] = _rows(cursor, key)
        elif key in schema.HEAD:
            found[key] = _checked(cursor, schema.HEAD[key], key)
        else:
            raise damaged(_("{place} is not part of the format").format(place=ascii(key[:40])))
    cursor.finish()
    for version, names in schema.ADDED_IN.items():
        if found.get("version", version) < version:
            found = {name: [] for name in names} | found
    for key in (*schema.HEAD, *LISTS):
        if key not in found:
            raise damaged(_("it has no {name}").format(name=key))
    return File(**found)


def _rows(cursor: parsing.Cursor, name: str) -> list[schema.Row]:
    rows = []
    for number in cursor.items():
        rows.append(row := _checked(cursor, LISTS[name][0], f"{name} {number}"))
        if row.number != number:
            missing = _("{name} {number} is missing or out of order")
            raise damaged(missing.format(name=name, number=number))
    return rows


def _checked(cursor: parsing.Cursor, shape: Any, place: str) -> Any:
    value, source = cursor.value()
    if len(source) > MOST_PARTS and _is_too_large(value):
        raise parsing.TooLarge(cursor.text, cursor.at)
    del value
    if "\\u0000" in source.replace("\\\\", ""):
        raise damaged(_("some text holds a NUL character"))
    try:
        return _adapter(shape).validate_json(source, strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        path = [str(step + 1) if isinstance(step, int) else step[:40] for step in first["loc"]]
        place = " ".join([place, *path])
        if first["type"] == "unexpected_keyword_argument":
            raise damaged(_("{place} is not part of the format").format(place=place)) from None
        raise damaged(f"{place}: {_fault(first['type'], first.get('ctx', {}))}") from None


def _fault(kind: str, limit: dict[str, Any]) -> str:
    """What pydantic found, which it would say in English."""
    sentences = {
        "value_error": "{error}",
        "missing": _("it is missing"),
        "greater_than_equal": _("it must be {ge} or more"),
        "less_than_equal": _("it must be {le} or less"),
        "string_too_short": _("it is empty"),
        "string_too_long": _("it is over {max_length} characters long"),
    }
    return sentences.get(kind, _("it is not the kind of value that belongs there")).format(**limit)


def _is_too_large(value: Any) -> bool:
    if isinstance(value, dict):
        value.pop("facts", None)
        if len(value) > MOST_PARTS:
            return True
    return parsing.parts(json.dumps(value, ensure_ascii=False)) > MOST_PARTS
