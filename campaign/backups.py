"""Copies of the SQLite database, and putting one back."""

import logging
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone
from filelock import BaseFileLock, FileLock, Timeout

from rules.refusal import Refusal

KEPT = 10
RETRY_SECONDS = 600

logger = logging.getLogger(__name__)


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


class Daily:
    """Backs up once on each day of use, beside the request that showed it to be one."""

    def __init__(self) -> None:
        self.done = ""
        self.next_try = 0.0

    def notice_use(self) -> threading.Thread | None:
        today = timezone.now().date().isoformat()
        if self.done == today or time.monotonic() < self.next_try or connection.vendor != "sqlite":
            return None
        self.next_try = time.monotonic() + RETRY_SECONDS
        thread = threading.Thread(target=self.run, args=[today], daemon=True)
        thread.start()
        return thread

    def run(self, today: str) -> None:
        try:
            rotate_in("daily", today)
        except (Refusal, OSError) as failure:
            logger.warning("Today's backup failed, and will be tried again. %s", failure)
        else:
            self.done, self.next_try = today, 0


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
