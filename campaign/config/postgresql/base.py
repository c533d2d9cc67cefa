"""Django's PostgreSQL backend, made fit for a pooler and for a network that can go silent."""

import secrets
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import psycopg
from django.conf import settings
from django.db.backends.postgresql import base

from campaign.config.postgresql.watchdog import Watchdog

ABANDONED_SECONDS = 30  # after which the server frees the locks of a connection that was cut off
REST_SECONDS = 3


class DatabaseWrapper(base.DatabaseWrapper):
    # After one thread has waited in vain, the others fail at once, so that no queue builds up.
    resting_until = 0.0
    watchdog: AbstractContextManager[None] = nullcontext()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self.execute_watched)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        name = f"{conn_params.get('application_name', 'skillbook'):.40} {secrets.token_hex(6)}"
        connection = _unless_resting(
            super().get_new_connection, conn_params | {"application_name": name}
        )
        self.watchdog = Watchdog(
            connection, name, lambda: _unless_resting(psycopg.connect, **conn_params)
        )
        return connection

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        """A pooler lends a session for one transaction, so each sets its own time limits."""
        super().set_autocommit(autocommit, *args, **kwargs)
        if not autocommit:
            with self.wrap_database_errors, self.watchdog:
                self.connection.execute(
                    f"SET LOCAL lock_timeout = '{settings.LOCK_WAIT_SECONDS}s';"
                    f"SET LOCAL idle_in_transaction_session_timeout = '{ABANDONED_SECONDS}s'",
                    prepare=False,
                )

    # Every other way in which Django waits for the server.

    def execute_watched(self, execute: Callable[..., Any], *args: Any) -> Any:
        with self.watchdog:
            return execute(*args)

    def init_connection_state(self) -> None:
        with self.watchdog:
            super().init_connection_state()

    def is_usable(self) -> bool:
        with self.watchdog:
            return time.monotonic() >= self.resting_until and super().is_usable()

    def commit(self) -> None:
        with self.watchdog:
            super().commit()

    def rollback(self) -> None:
        with self.watchdog:
            super().rollback()


def _unless_resting(connect: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    if time.monotonic() < DatabaseWrapper.resting_until:
        raise psycopg.OperationalError("the server is not answering")
    try:
        return connect(*args, **kwargs)
    except psycopg.errors.ConnectionTimeout:
        DatabaseWrapper.resting_until = time.monotonic() + REST_SECONDS
        raise
