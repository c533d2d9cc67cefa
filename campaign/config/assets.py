"""Static files are served where they lie, and cached until their contents change."""

import hashlib
from functools import cache
from importlib.metadata import version

from django.conf import settings
from django.contrib.staticfiles.storage import StaticFilesStorage

from campaign.config import epoch


def release() -> str:
    """Changes with an upgrade or a restore, so an open page can tell that it is old."""
    return f"{contents()}-{epoch.current()}"


@cache
def contents() -> str:
    digest = hashlib.sha256(version("django-htmx").encode())
    for folder in ("static", "templates"):
        for path in sorted((settings.ASSETS / folder).rglob("*.*")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return f"{super().url(name)}?v={contents()}"
