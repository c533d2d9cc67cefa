"""A restore or a new database gives old ids new meanings, so it begins an epoch."""

import secrets
from pathlib import Path

from django.conf import settings

from campaign.config.folder import write_note

FIRST = "first"


def _note() -> Path:
    return settings.DATA / "epoch"


def current() -> str:
    return _note().read_text() if _note().exists() else FIRST


def begin() -> None:
    write_note(_note(), secrets.token_hex(4))
