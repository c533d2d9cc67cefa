"""Export. One campaign always gives the same bytes, on either database."""

import json
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from dataclasses import MISSING, fields
from datetime import UTC, datetime
from itertools import islice
from typing import Any

from django.db.models import QuerySet

from campaign.models import Campaign
from campaign.writing.turns import snapshot
from rules.systems import every_switch
from sheets.files import schema
from sheets.files.schema import LISTS, field_names, references

BATCH = 1000


def _dumps(value: object) -> str:
    def time(moment: datetime) -> str:
        return moment.astimezone(UTC).isoformat(timespec="microseconds")

    return json.dumps(
        value, ensure_ascii=False, sort_keys=True, separators=(",", ":"), default=time
    )


def _defaults(name: str) -> dict[str, Any]:
    """A field that has its default is left out of the file."""
    return {
        each.name: each.default if each.default_factory is MISSING else each.default_factory()
        for each in fields(LISTS[name][0])
    }


def _columns(name: str) -> dict[str, str]:
    """Where each field of a list is read from. An entry is known by the number it has already."""
    held = [field for field in field_names(LISTS[name][0]) if field != "number"]
    return {f: f"{f}__number" if references(name).get(f) == "entries" else f for f in held}


def _stored(name: str, campaign: Campaign) -> QuerySet[Any, tuple[Any, ...]]:
    _, model, way = LISTS[name]
    order = {"entries": "number", "game_sessions": "number", "effects": "entry__number"}
    rows = model._base_manager.filter(**{way: campaign}).order_by(order.get(name, "pk"), "pk")
    return rows.values_list("pk", *_columns(name).values())


def export(campaign_id: int, progress: Callable[[int], None] | None = None) -> Iterator[str]:
    """What can change is read now, all at once. The log cannot, so it is read as it is sent."""
    with snapshot():
        campaign = Campaign.objects.get(pk=campaign_id)
        tables = {n: list(_stored(n, campaign)) for n in LISTS if n not in ("entries", "effects")}
    numbers = {name: {row[0]: n for n, row in enumerate(rows, 1)} for name, rows in tables.items()}

    def log(name: str, number: str) -> Iterator[tuple[Any, ...]]:
        for low in range(1, campaign.last_entry + 1, BATCH):
            high = min(low + BATCH - 1, campaign.last_entry)
            yield from _stored(name, campaign).filter(**{f"{number}__range": (low, high)})
            if progress and name == "entries":
                progress(high)

    def lines(name: str, rows: Iterable[tuple[Any, ...]]) -> Iterator[str]:
        held, usual = list(_columns(name)), _defaults(name)
        renumber = {f: numbers[to] for f, to in references(name).items() if to != "entries"}
        for number, (_, *row) in enumerate(rows, 1):
            values: dict[str, Any] = dict(zip(held, row, strict=True), number=number)
            values |= {f: known[values[f]] for f, known in renumber.items() if values[f]}
            if name == "portraits":
                values["image"] = b64encode(values["image"]).decode()
            if name == "seals":
                outcome = values["outcome"]
                outcome |= {k: float(outcome[k]) for k in ("chance", "expected") if k in outcome}
            said = {f: value for f, value in values.items() if value != usual[f]}
            yield ("\n" if number == 1 else ",\n") + _dumps(said)

    def pieces() -> Iterator[str]:
        head = {name: getattr(campaign, name) for name in field_names(schema.Campaign)}
        head["house_rules"] = every_switch(campaign.house_rules)
        yield f'{{"format":"{schema.FORMAT}","version":{schema.VERSION},\n"campaign":{_dumps(head)}'
        logs = {"entries": log("entries", "number"), "effects": log("effects", "entry__number")}
        for name in LISTS:
            yield f',\n"{name}":['
            remaining = lines(name, logs.get(name) or tables[name])
            while chunk := "".join(islice(remaining, BATCH)):
                yield chunk
            yield "\n]"
        yield "}\n"

    return pieces()
