"""How a long job shares the database. SQLite has one lock for every table's writes."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def turn() -> Iterator[None]:
    """One short transaction among many.

    Nobody can queue for SQLite's lock, so it is then left free for as long as it was held.
    """
    with transaction.atomic():
        began = time.monotonic()
        yield
        if connection.vendor == "sqlite":
            transaction.on_commit(lambda: time.sleep(time.monotonic() - began))


@contextmanager
def snapshot() -> Iterator[None]:
    """All that is read in the block is as of one moment, and no write waits for it."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the lock
            try:
                yield
            finally:
                connection.rollback()
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
