"""Only a token's digest is stored, so a copy of the database lets no program in."""

import hashlib
import secrets

from django.utils.crypto import salted_hmac

from sheets.models import Token

PREFIX = "sb_"
DIGITS = 48


def new() -> str:
    return PREFIX + secrets.token_hex(DIGITS // 2)


def derived(*unguessable: object) -> str:
    """A token computed from these values, so that a resent form shows it without storing it."""
    return PREFIX + salted_hmac("token", repr(unguessable), algorithm="sha256").hexdigest()[:DIGITS]


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def find(secret: str) -> Token | None:
    working = Token.objects.filter(seat__retired=False, seat__campaign__deleted_at=None)
    return working.filter(digest=digest(secret)).select_related("seat__campaign").first()
