"""The hidden fields of every form that writes: CSRF token, one-time key, epoch and way back."""

import re
import secrets

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils.html import format_html
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from campaign.config import epoch
from rules.refusal import Refusal

PLACE = mark_safe("<!--once-->")  # stands for them in a region, so that none is ever cached


def origin(request: HttpRequest) -> str:
    """The page that a form was opened from, if it said so."""
    url = request.POST.get("next") or request.GET.get("next", "")
    safe = url.startswith("/") and url.isprintable() and url_has_allowed_host_and_scheme(url, None)
    return url if safe and len(url) < 2000 else ""


def with_keys(html: str, request: HttpRequest) -> SafeString:
    if PLACE not in html:
        return mark_safe(html)
    common = format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="epoch" value="{}">'
        '<input type="hidden" name="next" value="{}">',
        get_token(request),
        epoch.current(),
        origin(request) or request.get_full_path(),
    )

    def fields(_place: re.Match[str]) -> str:
        return f'{common}<input type="hidden" name="key" value="{secrets.token_urlsafe(12)}">'

    return mark_safe(re.sub(PLACE, fields, html))


def require_this_epoch(request: HttpRequest) -> None:
    if request.POST.get("epoch") not in (None, epoch.current()):
        raise Refusal(
            _(
                "That was not done: the host has restored a backup or moved the campaign since "
                "this page was opened. Look at it again, and redo it if need be."
            )
        )
