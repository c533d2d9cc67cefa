"""The hidden fields of every form that writes: CSRF token, one-time key, epoch and way back."""

import re
import secrets

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaign import pages
from campaign.writing import epoch

PLACE = mark_safe("<!--once-->")  # stands for them in a region, so that none is ever cached


def with_keys(html: str, request: HttpRequest) -> SafeString:
    if PLACE not in html:
        return mark_safe(html)
    common = format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="epoch" value="{}">'
        '<input type="hidden" name="next" value="{}">',
        get_token(request),
        epoch.current(),
        pages.origin(request) or request.get_full_path(),
    )

    def fields(_place: re.Match[str]) -> str:
        return f'{common}<input type="hidden" name="key" value="{secrets.token_urlsafe(12)}">'

    return mark_safe(re.sub(PLACE, fields, html))
