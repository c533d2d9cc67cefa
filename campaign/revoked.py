"""The record of ways in that were closed, such as a removed seat or a replaced invitation.

It is in the data folder and not the database, so that restoring an older database cannot open them
again. Each is a file named by a digest, which holds what took its place, if anything did.
"""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from django.conf import settings
from django.db import transaction
from django.db.models import Model
from django.db.models.signals import post_delete

from campaign.config.folder import write_note

Row = TypeVar("Row", bound=Model)
Way = tuple[object, ...]  # its kind, then whatever tells it from all others of that kind

# Models whose rows are ways in, and which way each row is.
ROWS: dict[type[Any], Callable[[Any], Way]] = {}


def _file(way: Way) -> Path:
    return Path(settings.DATA, "revoked", hashlib.sha256(repr(way).encode()).hexdigest())


def add(way: Way, successor: str = "") -> None:
    """It is recorded when the transaction commits, so one that is refused revokes nothing."""

    def write() -> None:
        file = _file(way)
        file.parent.mkdir(mode=0o700, exist_ok=True)
        write_note(file, successor)

    transaction.on_commit(write, robust=True)


def discard(way: Way) -> None:
    """It has been opened again on purpose."""
    transaction.on_commit(lambda: _file(way).unlink(missing_ok=True), robust=True)


def has(way: Way) -> bool:
    return _file(way).exists()


def successor(way: Way) -> str:
    return _file(way).read_text("utf-8") if has(way) else ""


def when_deleted(model: type[Row], way: Callable[[Row], Way]) -> None:
    """Deleting one of these rows revokes it, unless it only goes with its campaign."""

    def deleted(instance: Row, origin: Any, **kwargs: Any) -> None:
        if getattr(origin, "model", type(origin)) is model:
            add(way(instance))

    ROWS[model] = way
    post_delete.connect(deleted, model, weak=False)
