"""A sign-in is a cookie signed with the data folder's secret. The database holds nothing of it.

So no backup can sign anybody in, and no restore signs anybody out.
"""

import hashlib
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends import db, signed_cookies
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest
from django.utils import timezone

from campaign import revoked
from campaign.models import new_code

OLD_COOKIE = "skillbook_session"  # up to version 2, the key of a row in the database
LIFETIME = timedelta(seconds=settings.SESSION_COOKIE_AGE)


class SessionStore(signed_cookies.SessionStore):
    def load(self) -> dict[str, Any]:
        data = super().load()
        lapsed = data.get("renewed", today()) < (timezone.now() - LIFETIME).date().isoformat()
        return {} if lapsed or revoked.has(("device", data.get("device"))) else data

    def get_session_cookie_age(self) -> int:
        """A sign-in lapses by `renewed` alone, as a clock set back makes a signature seem old."""
        return 100 * settings.SESSION_COOKIE_AGE

    def get_expiry_age(self, **kwargs: Any) -> int:
        return settings.SESSION_COOKIE_AGE

    def flush(self) -> None:
        """Leave the cookie. An account that this database lacks may be in the next one."""
        self.clear()
        self.modified = False


def today() -> str:
    return timezone.now().date().isoformat()


def device(session: SessionBase) -> str:
    """Tells this sign-in from all others, for as long as it lasts."""
    return str(session.setdefault("device", new_code()))


def end(session: SessionBase) -> None:
    """Sign out, so that not even a copy of the cookie works."""
    revoked.add(("device", device(session)))
    session.clear()


def carry_over(request: HttpRequest) -> None:
    """Keep a device signed in that has only the old cookie.

    Old backups hold that cookie's key, so it serves one browser: the first to bring it. That
    browser is known again by its CSRF cookie, in case it missed the answer.
    """
    key = request.COOKIES.get(OLD_COOKIE)
    if not key or request.user.is_authenticated:
        return
    row = _digest(key)
    data = db.SessionStore(row).load()
    if not data or revoked.has(("device", row)):
        return
    browser = _digest(request.COOKIES.get(settings.CSRF_COOKIE_NAME) or new_code())
    if not revoked.has(("old key", row)):
        revoked.add(("old key", row), browser)
    elif revoked.successor(("old key", row)) != browser:
        return
    request.session.update(data | {"device": row})
    request.user = auth.get_user(request)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()[:40]
