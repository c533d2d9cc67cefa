import sqlite3
from pathlib import Path

from django.db.migrations.loader import MigrationLoader
from filelock import BaseFileLock, FileLock, Timeout

from campaign.backups.copies import database, draft_copy, folder, read_only, stamp
from rules.refusal import Refusal


def running_lock(port: int) -> BaseFileLock:
    """A server holds this while it runs. The system frees it if the server is killed."""
    return FileLock(folder("running") / f"{port}.lock", timeout=0)


def restore(source: Path) -> Path | None:
    """Make a backup the database. Returns where the one that it replaces was put."""
    live = database()
    for lock in folder("running").glob("*.lock"):
        try:
            with FileLock(lock, timeout=0):
                pass
        except Timeout:
            raise Refusal(f"Skillbook is running on port {lock.stem}. Stop it first.") from None
    if not source.is_file():
        raise Refusal(f"There is no file {source}. Backups are in {folder('backups')}.")
    try:
        with draft_copy(source, live) as draft:
            check(draft, source)
            kept = folder("backups") / f"replaced-{stamp()}.sqlite3" if live.exists() else None
            # Moved, not copied, since the database being replaced may be too damaged to read.
            for suffix in ("", "-wal", "-shm"):
                if (part := Path(f"{live}{suffix}")).exists():
                    part.replace(f"{kept}{suffix}") if kept else part.unlink()
            draft.replace(live)
    except sqlite3.Error as error:
        raise Refusal(f"{source} is not a whole Skillbook backup ({error}). Try another.") from None
    return kept


def check(draft: Path, source: Path) -> None:
    with read_only(draft) as reader:
        sound = reader.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
        if not sound or reader.execute("PRAGMA foreign_key_check").fetchone():
            raise sqlite3.DatabaseError("it is damaged")
        applied = set(reader.execute("SELECT app, name FROM django_migrations"))
    if ("campaign", "0001_initial") not in applied:
        raise sqlite3.DatabaseError("it belongs to another program")
    if applied - set(MigrationLoader(None).graph.nodes):
        raise Refusal(f"{source} is from a newer Skillbook. Upgrade Skillbook, then restore it.")
