"""Import. It always makes a new campaign, which is hidden until it is whole."""

import json
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import asdict
from typing import Any

from django.db import connection

from campaign.models import Campaign, Seat
from rules.names import fold, spelling
from sheets import unfinished
from sheets.files import schema
from sheets.files.audit import differences
from sheets.files.checking import damaged
from sheets.files.schema import LISTS, File, field_names, references
from sheets.log.secrets import let_out
from sheets.models import Character, Colour, Entry
from sheets.portraits.pictures import mark_of

BATCH = 1000  # rows
BATCH_FACTS = 200_000  # characters, since unpacking them takes many times as much
LINKS = 200  # references that had to wait, each of which takes a query

Keys = dict[str, list[int]]  # of each list's rows, as far as they are saved


def create(file: File, progress: Callable[[int], None] = lambda done: None) -> Seat:
    """Returns the owner's seat. Every seat is there to be claimed."""
    with making(file) as campaign:
        for done in fill(campaign, file):
            progress(done)
        unfinished.finish(campaign)
    return owner(campaign)


def making(file: File) -> AbstractContextManager[Campaign]:
    return unfinished.making(Campaign(**asdict(file.campaign), last_entry=len(file.entries)))


def owner(campaign: Campaign) -> Seat:
    return campaign.seats.get(is_owner=True)


def fill(campaign: Campaign, file: File) -> Iterator[int]:
    """Yields how many entries are saved so far. It may still refuse after the last."""
    keys: Keys = {name: [] for name in LISTS}
    later: list[tuple[str, schema.Row, str]] = []  # references to rows that had no key yet
    for name in LISTS:
        for batch in _batches(getattr(file, name)):
            later += _insert(campaign, name, batch, keys)
            if name == "entries":
                yield len(keys[name])
    for start in range(0, len(later), LINKS):
        with unfinished.step(campaign):
            for name, row, field in later[start : start + LINKS]:
                _link(name, row, field, keys)
    with unfinished.step(campaign):
        let_out(Entry.with_secrets.filter(campaign=campaign))
        for portrait in file.portraits:
            pictured = Character.with_undone.filter(pk=keys["characters"][portrait.character - 1])
            pictured.update(portrait_mark=mark_of(portrait.image))
    if not any(seat.is_owner for seat in file.seats):
        first_gm = next(seat for seat in file.seats if seat.is_gm and not seat.retired)
        campaign.seats.filter(pk=keys["seats"][first_gm.number - 1]).update(is_owner=True)
    if len(file.entries) > BATCH:
        refresh_statistics()
    for difference in differences(campaign):
        raise damaged(difference.removesuffix("."))


def refresh_statistics() -> None:
    """PostgreSQL may still take the log for empty, and then joins it with itself for minutes."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE (SKIP_LOCKED) sheets_entry, sheets_effect, sheets_note")


def _batches(rows: list[schema.Row]) -> Iterator[list[schema.Row]]:
    start = facts = 0
    for end, row in enumerate(rows, 1):
        facts += len(getattr(row, "facts", ""))
        if end - start == BATCH or facts >= BATCH_FACTS or end == len(rows):
            yield rows[start:end]
            start, facts = end, 0


def _insert(
    campaign: Campaign, name: str, rows: list[schema.Row], keys: Keys
) -> list[tuple[str, schema.Row, str]]:
    """Adds their keys to `keys`, and returns the references that have to wait."""
    shape, model, way = LISTS[name]
    pointers, stored = references(name), {field.name for field in model._meta.fields}
    plain = [field for field in field_names(shape) if field in stored and field not in pointers]
    batch, later = [], []
    for row in rows:
        values = {field: getattr(row, field) for field in plain} | _derived(row)
        if way == "campaign":
            values["campaign_id"] = campaign.pk
        for field, to in pointers.items():
            number = getattr(row, field) or 0
            if number > len(keys[to]) or (number and field == "merged_into"):
                later.append((name, row, field))
            elif number:
                values[f"{field}_id"] = keys[to][number - 1]
        batch.append(model(**values))
    with unfinished.step(campaign):
        keys[name] += [saved.pk for saved in model._base_manager.bulk_create(batch)]
    return later


def _link(name: str, row: schema.Row, field: str, keys: Keys) -> None:
    values: dict[str, Any] = {field: keys[references(name)[field]][getattr(row, field) - 1]}
    if isinstance(row, schema.Skill):
        values["folded"] = spelling(row.name)
    LISTS[name][1]._base_manager.filter(pk=keys[name][row.number - 1]).update(**values)


def _derived(row: schema.Row) -> dict[str, Any]:
    """The columns that are not just as the file has them."""
    match row:
        case schema.Entry():
            facts = json.loads(row.facts)
            return {"facts": facts, "is_secret": "unannounced" in facts}
        case schema.Seal():
            said = {name: value for name, value in asdict(row.outcome).items() if value is not None}
            return {"outcome": said | {"facts": json.loads(row.outcome.facts)}}
        case schema.Character(colour=""):
            return {"colour": Colour.values[(row.number - 1) % len(Colour)]}
        case schema.Note():
            return {"folded": fold(row.text)}
        case schema.Skill(merged_into=int()):
            # Another skill may have its name by now. Until it is merged, it has one that none can.
            return {"folded": f" {row.number}"}
        case schema.Seat() | schema.Skill():
            return {"folded": spelling(row.name)}
    return {}
