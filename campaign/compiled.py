"""Builds a query once, instead of on every request.

Building and compiling a queryset takes Django several times longer than the database takes to
answer it. This is for the few queries behind every roll and redraw: leave the rest alone.
"""

from collections.abc import Callable
from copy import copy
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")

# The query is built with these in place of its arguments, which then shows where each one goes.
FIRST_STAND_IN = 2_000_000_001


def compiled(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Turn a function that returns a queryset into one that returns its rows.

    Positional arguments are integers or strings, which the function may only compare with
    columns. Keyword arguments may change the query's shape: each combination is compiled apart.
    """

    @cache
    def prepare(kinds: tuple[type, ...], **shape: Any) -> tuple[Any, ...]:
        stand_ins = [kind(FIRST_STAND_IN + n) for n, kind in enumerate(kinds)]
        queryset = build(*stand_ins, **shape)
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        places = {stand_in: n for n, stand_in in enumerate(stand_ins)}
        assert set(places) <= set(params), f"{build.__name__} altered or ignored an argument"
        return queryset, compiler, sql, [(places.get(param), param) for param in params]

    @wraps(build)
    def run(*values: Any, **shape: Any) -> list[Row]:
        queryset, compiler, sql, slots = prepare(tuple(map(type, values)), **shape)
        params = [param if place is None else values[place] for place, param in slots]
        queryset, compiler = queryset.all(), copy(compiler)  # other threads share the originals
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: (sql, params)
        queryset.query.get_compiler = lambda *args, **kwargs: compiler
        return list(queryset)

    return run
