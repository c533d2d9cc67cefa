"""A restore or a new database gives old ids new meanings, so it begins an epoch."""

import secrets

from django.conf import settings

from campaign.config.folder import read_note, write_note

FIRST = "first"
NOTE = "epoch"


def current() -> str:
    return read_note(settings.DATA / NOTE, FIRST)


def begin() -> None:
    write_note(settings.DATA / NOTE, secrets.token_hex(4))
