"""Copies of the SQLite database, and putting one back."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from rules.refusal import Refusal

KEPT = 10


def database() -> Path:
    if connection.vendor != "sqlite":
        raise Refusal("This is for SQLite. On PostgreSQL, use pg_dump and pg_restore.")
    return Path(connection.settings_dict["NAME"])


def folder(name: str) -> Path:
    path: Path = settings.DATA / name
    path.mkdir(exist_ok=True)
    return path


def stamp() -> str:
    return f"{timezone.now():%Y-%m-%d-%H%M%S-%f}"


def read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True, timeout=30))


@contextmanager
def draft_copy(source: Path, beside: Path) -> Iterator[Path]:
    """One moment of a database, even one in use, as a single file that is gone unless renamed."""
    draft = beside.with_name(f".draft-{stamp()}")
    draft.touch(mode=0o600)
    try:
        with read_only(source) as reader, closing(sqlite3.connect(draft)) as writer:
            reader.backup(writer)
            writer.execute("PRAGMA journal_mode=DELETE")
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def back_up(target: Path) -> None:
    if target.resolve() == database().resolve() or target.is_dir():
        raise Refusal(f"{target} is a folder, or the database itself. Name a file for the backup.")
    try:
        with draft_copy(database(), target) as draft:
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        why = error.strerror if isinstance(error, OSError) else error
        raise Refusal(f"No backup could be written to {target}: {why}.") from None


def rotate_in(kind: str, label: str) -> None:
    target = folder("backups") / f"{kind}-{label}.sqlite3"
    if not target.exists():
        back_up(target)
    for old in sorted(target.parent.glob(f"{kind}-*.sqlite3"))[:-KEPT]:
        old.unlink(missing_ok=True)


def before_migration() -> None:
    if connection.vendor == "sqlite":
        rotate_in("before-upgrade", stamp())
