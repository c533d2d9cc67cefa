"""Each release's files, and databases filled from them. See the README beside them."""

import csv
import gzip
import io
import json
import os
import re
import shutil
import sqlite3
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg
import pytest

POSTGRESQL = os.environ.get("DATABASE_URL", "")
ENGINES = ["sqlite", "postgresql"] if POSTGRESQL else ["sqlite"]
SOURCES = [*ENGINES, "backup"]
JSON_COLUMNS = {"awarded", "entries", "facts", "house_rules", "outcome", "scores", "topics"}


@dataclass(eq=False)
class Release:
    name: str
    campaigns: dict[str, int]  # each one's folder, and its key in the database
    tables: list[str]

    def __str__(self):
        return self.name

    @property
    def files(self):
        return Path(__file__).parent.parent / "fixtures" / self.name

    @cached_property
    def access(self):
        return self.json("access.json")

    def cookies(self, device):
        """Of the first release's devices, only the session's cookie was kept."""
        stored = self.access["devices"][device]
        if isinstance(stored, str):
            return [{"name": "skillbook_session", "value": stored, "path": "/"}]
        return stored

    def read(self, name):
        return (self.files / name).read_bytes()

    def unzipped(self, name):
        return gzip.decompress(self.read(name))

    def json(self, name):
        return json.loads(self.read(name))

    def csv(self, name):
        return csv_rows(self.read(name))


FIRST = Release(
    "release-1",
    campaigns={"letters": 1, "pips": 2, "twins": 3},
    tables=[
        *("campaign_account", "campaign_campaign", "campaign_seat", "campaign_link"),
        *("campaign_knock", "campaign_receipt", "sheets_skill", "sheets_character"),
        *("sheets_sheetskill", "sheets_mentor", "sheets_mentorskill", "sheets_course"),
        *("sheets_entry", "sheets_effect", "sheets_seal", "sheets_gamesession", "sheets_note"),
    ],
)
SECOND = Release(
    "release-2",
    campaigns={"letters": 1, "pips": 2},
    tables=[
        *FIRST.tables,
        *("campaign_sparekey", "campaign_arrival", "sheets_portrait", "sheets_sheetfield"),
        *("sheets_fieldvalue", "sheets_partysheet", "sheets_formersession", "sheets_token"),
        "sheets_webhook",
    ],
)
RELEASES = [FIRST, SECOND]

each_release = pytest.mark.parametrize("release", RELEASES, ids=str)
each_campaign = pytest.mark.parametrize(
    ("release", "name"),
    [(release, name) for release in RELEASES for name in release.campaigns],
    ids=str,
)


def told(sentence):
    """A sentence may be reworded, but not its subject or its dice."""
    return re.findall(r"^[^:\[]+(?=: )|\[\d+\]", sentence)


def gist(log):
    return [row | {"What happened": told(row["What happened"])} for row in log]


def csv_rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def part(row, keys):
    """What the release knew of a row. Later releases may add to it."""
    return {key: row.get(key) for key in keys}


class Database:
    """Plain SQL on a data folder's SQLite file, or on the PostgreSQL database at `url`."""

    def __init__(self, data, url=""):
        self.data, self.url = data, url

    def connect(self):
        if self.url:
            return psycopg.connect(self.url, autocommit=True)
        return closing(sqlite3.connect(self.data / "skillbook.sqlite3"))

    def rows(self, table, **where):
        mark = "%s" if self.url else "?"
        tests = "".join(f" AND {column} = {mark}" for column in where)
        with self.connect() as connection:
            sql = f"SELECT * FROM {table} WHERE true{tests} ORDER BY id"
            cursor = connection.execute(sql, list(where.values()))
            columns = [column[0] for column in cursor.description]
            rows = [dict(zip(columns, row, strict=True)) for row in cursor]
        if not self.url:
            for row in rows:
                row |= {name: json.loads(row[name]) for name in JSON_COLUMNS & row.keys()}
        return rows

    def one(self, table, **where):
        (row,) = self.rows(table, **where)
        return row

    def contents(self, release):
        return {table: self.rows(table) for table in release.tables}


@contextmanager
def released_database(release, engine, data):
    """A data folder and a database, just as the release left them."""
    shutil.copy(release.files / "secret", data)
    for note in release.files.glob(f"notes/{engine}/*"):
        shutil.copy(note, data)
    if engine == "sqlite":
        (data / "skillbook.sqlite3").write_bytes(release.unzipped("sqlite.db.gz"))
        yield Database(data)
        return
    name = f"skillbook_upgrade_{uuid4().hex}"
    with psycopg.connect(POSTGRESQL, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING 'UTF8'")
        try:
            database = Database(data, urlsplit(POSTGRESQL)._replace(path=name).geturl())
            with database.connect() as connection:
                connection.execute(release.unzipped("postgresql.sql.gz"))
            if (note := data / "database").exists():  # under another name it would be a restore
                address = urlsplit(database.url)
                note.write_text(f"{address.hostname or ''}:{address.port or ''}/{name}")
            yield database
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")
