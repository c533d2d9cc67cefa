"""A fixture's rows, written again by the statements that first made them."""

import pickle
import time
from functools import partial

from django.db import connection

FRESH_SECONDS = 10  # its rows say when they were made
recordings = {}


def replayed(make, *arguments, **options):
    """What `make` returns and writes, without its checks and queries.

    It is really called unless the database is as it was then, and will be rolled back: the same
    keys must come out, and a server or the data folder would remember its codes. On PostgreSQL
    keys never come again.
    """
    making = partial(make, *arguments, **options)
    if connection.vendor != "sqlite" or not connection.in_atomic_block:
        return making()
    last_keys = tuple(connection.connection.execute("SELECT * FROM sqlite_sequence"))
    key = make, arguments, repr(options), last_keys, time.time() // FRESH_SECONDS
    if key not in recordings:
        return record(key, making)
    statements, made = recordings[key]
    with connection.cursor() as cursor:
        for sql, values in statements:
            cursor.execute(sql, values)
            cursor.fetchall()
    return pickle.loads(made)


def record(key, making):
    statements = []

    def note(execute, sql, values, many, context):
        if not sql.startswith("SELECT"):
            statements.extend((sql, each) for each in (values if many else [values]))
        return execute(sql, values, many, context)

    with connection.execute_wrapper(note):
        made = making()
    recordings[key] = statements, pickle.dumps(made)
    return made
