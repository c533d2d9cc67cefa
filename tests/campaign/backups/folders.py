"""A data folder, seen from outside."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

FIXTURE = Path(__file__).parents[2] / "fixtures" / "format-1.db.gz"
RELEASED = ["The Salt Road", "Barrow Hill"]


def released(folder):
    """As the first release left it."""
    folder.mkdir()
    (folder / "skillbook.sqlite3").write_bytes(gzip.decompress(FIXTURE.read_bytes()))
    return folder


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def names(path):
    return [name for (name,) in sql(path, "SELECT name FROM campaign_campaign ORDER BY id")]


def zero_a_page(path, table="campaign_receipt"):
    """By default, one that no page or audit of the sheets would read."""
    sql(path, "PRAGMA wal_checkpoint(TRUNCATE)")
    [(page,)] = sql(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    with path.open("r+b") as file:
        file.seek(4096 * (page - 1))
        file.write(bytes(4096))
