"""Whether an SQLite file is whole."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
OUR_TABLE = "SELECT 1 FROM sqlite_master WHERE name = 'campaign_campaign'"


class Damaged(sqlite3.DatabaseError):
    sqlite_errorname = "SQLITE_CORRUPT"


def is_damage(error: BaseException | None) -> bool:
    """Django's errors have SQLite's as their cause."""
    return error is not None and (
        getattr(error, "sqlite_errorname", "").startswith(DAMAGE) or is_damage(error.__cause__)
    )


def read_only(path: Path) -> closing[sqlite3.Connection]:
    """Not by `as_uri`, which gives a Windows share a host name, and SQLite refuses those."""
    uri = f"file:{quote(os.fsencode(path), safe='')}?mode=ro"
    return closing(sqlite3.connect(uri, uri=True, timeout=30))


def check(path: Path) -> None:
    """Read every page, index and reference."""
    with read_only(path) as reader:
        sound = reader.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
        if not sound or reader.execute("PRAGMA foreign_key_check").fetchone():
            raise Damaged("it is damaged")
        if not reader.execute(OUR_TABLE).fetchone():
            raise Damaged("it is empty, or belongs to another program")


def is_backup(path: Path) -> bool:
    """A database that is in use, as another Skillbook's may be, has a write-ahead log."""
    try:
        with read_only(path) as reader:
            in_use = reader.execute("PRAGMA journal_mode").fetchone() == ("wal",)
            return not in_use and bool(reader.execute(OUR_TABLE).fetchone())
    except sqlite3.Error:
        return False
