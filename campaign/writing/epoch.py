"""A restore gives old ids and revisions new meanings, so it begins an epoch. Pages name theirs."""

import secrets
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from campaign.config.folder import write_note
from rules.refusal import Refusal

FIRST = "first"


def _note() -> Path:
    return settings.DATA / "epoch"


def current() -> str:
    return _note().read_text() if _note().exists() else FIRST


def begin() -> None:
    write_note(_note(), secrets.token_hex(4))


def require_current(request: HttpRequest) -> None:
    if request.POST.get("epoch") not in (None, current()):
        raise Refusal(
            _(
                "That was not done: the host has restored a backup since this page was opened, "
                "and the campaign may be different. Look at it again, and redo it if need be."
            )
        )
