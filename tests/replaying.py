"""A fixture's rows, put back as they were first made."""

import pickle
import time

from django.apps import apps
from django.db import connection

from campaign.models import Account

FRESH_SECONDS = 10  # its rows say when they were made
# An earlier test may have wound back one of PostgreSQL's sequences, which no rollback mends.
KEEP_CLEAR = """SELECT setval('{table}_id_seq', greatest(max(id), nextval('{table}_id_seq')))
    FROM {table}"""
recordings = {}


def replayed(make, *arguments, **options):
    """What `make` returns and writes, without its checks and queries.

    It is really called unless the database is empty and will be rolled back: its keys must be
    free, and a server or the data folder would remember its codes.
    """
    if not connection.in_atomic_block or Account.objects.exists():
        return make(*arguments, **options)
    key = make, arguments, repr(options), time.time() // FRESH_SECONDS
    if key not in recordings:
        made = make(*arguments, **options)
        recordings[key] = list(inserts()), pickle.dumps(made)
        return made
    statements, made = recordings[key]
    with connection.cursor() as cursor:
        for sql, values in statements:
            cursor.execute(sql, values)
    return pickle.loads(made)


def inserts():
    for app in "campaign", "sheets":
        for model in apps.get_app_config(app).get_models():
            table = model._meta.db_table
            with connection.cursor() as cursor:
                cursor.execute(f"SELECT * FROM {table}")
                rows = cursor.fetchall()
            if rows:
                places = ", ".join([f"({', '.join(['%s'] * len(rows[0]))})"] * len(rows))
                values = [value for row in rows for value in row]
                yield f"INSERT INTO {table} VALUES {places}", values
                if connection.vendor == "postgresql" and model._meta.auto_field:
                    yield KEEP_CLEAR.format(table=table), []
