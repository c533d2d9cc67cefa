import logging
import re

SECRET_PATHS = re.compile(r"/(join|link|live)/[\w:-]{8,}")


class RedactingFormatter(logging.Formatter):
    """Keeps the links that let people in out of the log, tracebacks included."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return SECRET_PATHS.sub(r"/\1/…", super().format(record))
