import logging
import re
import time

from django.db import InterfaceError, OperationalError

SECRET_PATHS = re.compile(r"/(join|link|live|tv)/[\w:-]{8,}")
WEBHOOKS = re.compile(r"/(webhooks)/\d+/[\w-]+")  # httpx names them in its log and its errors
QUOTED_ROWS = re.compile(r"^DETAIL: .*", re.MULTILINE)  # PostgreSQL quotes a row that it refuses
QUIET_SECONDS = 60
OUTAGES = (OperationalError, InterfaceError)  # the database is busy, out of reach or full


class RedactingFormatter(logging.Formatter):
    """Keeps the links that let people in out of the log, tracebacks included."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        said = WEBHOOKS.sub(r"/\1/…", SECRET_PATHS.sub(r"/\1/…", super().format(record)))
        return QUOTED_ROWS.sub("DETAIL: …", said)


class OutageFilter(logging.Filter):
    """Every open page retries during an outage. It gets a line a minute, not a traceback each."""

    quiet_until = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info and record.exc_info[1]
        if not isinstance(error, OUTAGES):
            # Django notes each 503 of the health check, without the reason.
            return bool(error) or getattr(record, "status_code", None) != 503
        if time.monotonic() < self.quiet_until:
            return False
        self.quiet_until = time.monotonic() + QUIET_SECONDS
        record.msg = f"{record.getMessage()} (the database says: {' '.join(str(error).split())})"
        record.args = record.exc_info = record.exc_text = None
        return True
