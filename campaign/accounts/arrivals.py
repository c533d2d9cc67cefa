"""Getting in on a bad link, where a form is sent twice or its answer is lost.

The answer carries the sign-in, so a browser that missed it is a stranger again. It is known by
its CSRF cookie, which no other browser has, and which that same answer would have replaced.
"""

import hashlib
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from campaign.models import Account, Arrival

LIFETIME = timedelta(days=1)

View = Callable[..., HttpResponse]


def remember(request: HttpRequest, account: Account, name: str = "") -> None:
    """Call it in the transaction that spends the link or takes the seat."""
    if request.user != account and (digest := _digest(request, name)):
        now = timezone.now()
        Arrival.objects.filter(expires__lte=now).delete()
        Arrival.objects.update_or_create(
            digest=digest, defaults={"account": account, "expires": now + LIFETIME}
        )


def find(request: HttpRequest, name: str = "") -> Account | None:
    """Who this browser has already become at this address, under that name."""
    return Account.objects.filter(
        arrivals__digest=_digest(request, name), arrivals__expires__gt=timezone.now()
    ).first()


def _digest(request: HttpRequest, name: str) -> str:
    secret = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return hashlib.sha256(repr((secret, request.path, name)).encode()).hexdigest() if secret else ""


def door(view: View) -> View:
    """For a view that signs people in, which makes its own form's CSRF token out of date.

    A second tap on that form is refused like any other, but is then led where the first was.
    """
    protected = csrf_protect(view)

    @csrf_exempt
    @wraps(view)
    def wrapper(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        session, here = request.session, hashlib.sha256(request.path.encode()).hexdigest()
        before = session.get(SESSION_KEY)
        response = protected(request, **kwargs)
        if isinstance(response, HttpResponseRedirect) and session.get(SESSION_KEY) != before:
            session["door"] = {here: response.url}
        elif response.status_code == 403 and (led_to := session.get("door", {}).get(here)):
            return HttpResponseRedirect(led_to)
        return response

    return wrapper
