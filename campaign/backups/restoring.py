"""Putting a backup in the SQLite database's place. A kill leaves one or the other, whole."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db.migrations.loader import MigrationLoader
from filelock import BaseFileLock, FileLock, Timeout

from campaign.backups import alarms
from campaign.backups.checking import is_damage, read_only
from campaign.backups.copies import PARTS, checked_draft, database, folder, stamp
from campaign.backups.rotation import duplicate
from campaign.config import epoch
from campaign.config.folder import lock, put_in_place
from rules.refusal import Refusal


def running_lock(port: int) -> BaseFileLock:
    """A server holds this while it runs. The system frees it if the server is killed."""
    return FileLock(folder("running") / f"{port}.lock", timeout=0)


def restore(source: Path) -> Path | None:
    """Make a backup the database. Returns where the one that it replaces was put."""
    live = database()
    with lock(settings.DATA):
        _require_stopped()
        if not source.is_file():
            raise Refusal(f"There is no file {source}. Backups are in {folder('backups')}.")
        try:
            with checked_draft(source, live.parent) as draft:
                _require_known(draft, source)
                kept = _keep(live)
                _make_one_file(live)
                epoch.begin()  # first: after a kill, a needless epoch costs only a reload
                put_in_place(draft, live)
        except sqlite3.Error as error:
            advice = "Try another."
            if source.suffix in (".json", ".zip"):
                advice = "A campaign file comes in with “skillbook import”."
            raise Refusal(f"{source} is not a whole Skillbook backup ({error}). {advice}") from None
    alarms.DAMAGED.clear()
    alarms.NO_BACKUP.clear()
    return kept


def _require_stopped() -> None:
    for running in folder("running").glob("*.lock"):
        try:
            with FileLock(running, timeout=0):
                pass
        except Timeout:
            raise Refusal(f"Skillbook is running on port {running.stem}. Stop it first.") from None


def _require_known(draft: Path, source: Path) -> None:
    with read_only(draft) as reader:
        applied = set(reader.execute("SELECT app, name FROM django_migrations"))
    if applied - set(MigrationLoader(None).graph.nodes):
        raise Refusal(f"{source} is from a newer Skillbook. Upgrade Skillbook, then restore it.")


def _keep(live: Path) -> Path | None:
    """Byte for byte, since the database being replaced may be too damaged to read."""
    kept = folder("backups") / f"replaced-{stamp()}.sqlite3"
    for suffix in ("-wal", ""):
        if (part := Path(f"{live}{suffix}")).exists():
            duplicate(part, Path(f"{kept}{suffix}"))
    return kept if kept.exists() else None


def _make_one_file(live: Path) -> None:
    """Fold the journal into the database, or SQLite would apply it to the one that follows."""
    if live.exists():
        try:
            with closing(sqlite3.connect(live)) as old:
                old.execute("PRAGMA journal_mode=DELETE")
        except sqlite3.Error as error:
            if not is_damage(error):
                raise Refusal(
                    f"Nothing was restored: {error}. Close any program that has {live} open."
                ) from None
    for suffix in PARTS[1:]:
        Path(f"{live}{suffix}").unlink(missing_ok=True)
