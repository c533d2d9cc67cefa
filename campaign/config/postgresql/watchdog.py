"""Hangs up on a PostgreSQL connection that has gone silent, but not on one that is merely slow.

TCP's keepalives cannot tell: a stuck proxy or pooler acknowledges every packet.
"""

import socket
import time
from collections.abc import Callable
from contextlib import closing, suppress
from threading import Thread, Timer

import psycopg

PATIENCE_SECONDS = 6  # longer than a transaction waits for a lock
TICK_SECONDS = 0.5
ANSWER_SECONDS = 3
AT_WORK = """
    SELECT 1 FROM pg_stat_activity WHERE application_name = %s AND state = 'active'
    AND coalesce(wait_event_type, '') NOT IN ('Client', 'Lock')
"""


class Watchdog:
    """Enter it around each wait for the server. If it hangs up, that wait fails as an outage."""

    def __init__(
        self, connection: psycopg.Connection, name: str, connect: Callable[[], psycopg.Connection]
    ) -> None:
        self.connection, self.name, self.connect = connection, name, connect
        self.since: float | None = None
        Thread(target=self.watch, daemon=True).start()

    def __enter__(self) -> None:
        self.since = time.monotonic()

    def __exit__(self, *exception: object) -> None:
        self.since = None

    def watch(self) -> None:
        last_seen_working = 0.0
        while not self.connection.closed:
            time.sleep(TICK_SECONDS)
            since = self.since
            if since is None or time.monotonic() < max(since, last_seen_working) + PATIENCE_SECONDS:
                continue
            if self.is_at_work():
                last_seen_working = time.monotonic()
                continue
            time.sleep(TICK_SECONDS)  # the answer may be on its way
            if self.since == since:
                _hang_up(self.connection)

    def is_at_work(self) -> bool:
        """Ask the server, over a new connection."""
        with suppress(psycopg.Error), closing(self.connect()) as second:
            timer = Timer(ANSWER_SECONDS, _hang_up, [second])
            timer.start()
            try:
                second.autocommit = True
                return bool(second.execute(AT_WORK, [self.name]).fetchone())
            finally:
                timer.cancel()
        return False


def _hang_up(connection: psycopg.Connection) -> None:
    """Unlike closing it, this is safe while another thread waits on it, and wakes that thread."""
    with (
        suppress(OSError, psycopg.Error),
        socket.fromfd(connection.fileno(), socket.AF_INET, socket.SOCK_STREAM) as line,
    ):
        line.shutdown(socket.SHUT_RDWR)
