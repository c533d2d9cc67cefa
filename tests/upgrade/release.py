"""The first release's files, and databases filled from them. See the README beside them."""

import csv
import gzip
import io
import json
import os
import re
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg

FILES = Path(__file__).parent.parent / "fixtures" / "release-1"
ACCESS = json.loads((FILES / "access.json").read_bytes())
CAMPAIGNS = {"letters": 1, "pips": 2, "twins": 3}
POSTGRESQL = os.environ.get("DATABASE_URL", "")
ENGINES = ["sqlite", "postgresql"] if POSTGRESQL else ["sqlite"]
JSON_COLUMNS = {"awarded", "facts", "house_rules", "outcome", "scores"}


def unzipped(name):
    return gzip.decompress((FILES / name).read_bytes())


def stored_json(name):
    return json.loads((FILES / name).read_bytes())


def stored_csv(name):
    return csv_rows((FILES / name).read_bytes())


def gist(log):
    """A log whose sentences may be reworded, but not their subjects or their dice."""
    told = re.compile(r"^[^:\[]+(?=: )|\[\d+\]")
    return [row | {"What happened": told.findall(row["What happened"])} for row in log]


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


@contextmanager
def released_database(engine, data):
    """A data folder and a database, just as the release left them."""
    shutil.copy(FILES / "secret", data)
    if engine == "sqlite":
        (data / "skillbook.sqlite3").write_bytes(unzipped("sqlite.db.gz"))
        yield Database(data)
        return
    name = f"skillbook_upgrade_{uuid4().hex}"
    with psycopg.connect(POSTGRESQL, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING 'UTF8'")
        try:
            database = Database(data, urlsplit(POSTGRESQL)._replace(path=name).geturl())
            with database.connect() as connection:
                connection.execute(unzipped("postgresql.sql.gz"))
            yield database
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")
