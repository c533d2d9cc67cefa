"""Checked copies of the SQLite database."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from campaign.backups import alarms, rotation, tables
from campaign.backups.checking import check, is_backup, is_damage, read_only
from campaign.config.folder import drafting, put_in_place, require_replaceable
from rules.refusal import Refusal

PARTS = ("", "-wal", "-shm", "-journal")  # how the names of a database's files end


def database() -> Path:
    if connection.vendor != "sqlite":
        raise Refusal(
            "This is for SQLite. The manual’s page on backups has the commands for PostgreSQL."
        )
    return Path(connection.settings_dict["NAME"])


def folder(name: str) -> Path:
    path = settings.DATA / name
    path.mkdir(mode=0o700, exist_ok=True)
    return path


def stamp() -> str:
    return f"{timezone.now():%Y-%m-%d-%H%M%S-%f}"


@contextmanager
def checked_draft(source: Path, within: Path) -> Iterator[Path]:
    """One moment of a database, even one in use, as a single file."""
    with drafting(settings.DATA, within) as draft:
        with read_only(source) as reader, closing(sqlite3.connect(draft)) as writer:
            reader.backup(writer)
            writer.execute("PRAGMA journal_mode=DELETE")
        check(draft)
        yield draft


def examine() -> None:
    """Check the database where it lies, and raise or clear the alarm."""
    if connection.vendor == "sqlite":
        try:
            check(database())
        except sqlite3.Error as error:
            if not is_damage(error):
                raise Refusal(f"The database could not be checked: {error}.") from None
            alarms.DAMAGED.sound(error)
        else:
            alarms.DAMAGED.clear()


def back_up(target: Path) -> None:
    _require_replaceable(target)
    try:
        with checked_draft(database(), target.parent) as draft:
            put_in_place(draft, target)
    except (OSError, sqlite3.Error) as error:
        if is_damage(error):
            examine()  # it may be the other disk that spoiled the copy
            why = f"the copy failed its check ({error}), so nothing was replaced"
        else:
            why = str(error.strerror if isinstance(error, OSError) else error)
        raise Refusal(f"No backup could be written to {target}: {why}.") from None
    alarms.DAMAGED.clear()


def _require_replaceable(target: Path) -> None:
    live = database().resolve()
    if target.resolve() in {Path(f"{live}{part}") for part in PARTS} or target.is_dir():
        raise Refusal(f"{target} is a folder, or the database itself. Name a file for the backup.")
    require_replaceable(target, "Skillbook backup", is_backup)


def daily(day: date) -> None:
    if connection.vendor == "sqlite":
        rotation.keep_daily(folder("backups"), ".sqlite3", day, back_up)
    else:
        rotation.keep_daily(folder("backups"), ".sql.gz", day, tables.back_up)


def before_migration() -> None:
    if connection.vendor == "sqlite":
        back_up(target := folder("backups") / f"before-upgrade-{stamp()}.sqlite3")
    else:
        tables.back_up(target := folder("backups") / f"before-upgrade-{stamp()}.sql.gz")
    rotation.prune("before-upgrade", target)
