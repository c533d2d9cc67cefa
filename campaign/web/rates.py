"""Rate limits, counted in this process's memory. The numbers are in `limits`.

Nothing is counted by address: a table shares one, and behind a proxy everybody may.
"""

from collections.abc import Hashable

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign import limits
from campaign.models import Account, Seat, new_code
from campaign.web.errors import explain, is_for_program

DEVICE_COOKIE = "skillbook_device_{}"

counts = LocMemCache("rates", {"OPTIONS": {"MAX_ENTRIES": 20_000}})


def over(rate: limits.Rate, *what: Hashable) -> bool:
    """Count one more. The period starts with the first, and being refused does not prolong it."""
    key = str(hash(what))
    try:
        return counts.incr(key) > rate.most
    except ValueError:
        counts.add(key, 1, 60 * rate.minutes)
        return False


def wait(request: HttpRequest, rate: limits.Rate, advice: str) -> HttpResponse:
    response = explain(request, 429, _("Too many, too fast"), advice)
    response["Retry-After"] = 60 * rate.minutes
    return response


def browser(request: HttpRequest) -> str:
    """Tells honest browsers apart. A script can change it, so what it aims at is counted too."""
    return str(request.META.get("CSRF_COOKIE"))


def limit_write(request: HttpRequest) -> HttpResponse | None:
    account = not is_for_program(request) and request.session.get(SESSION_KEY)
    return _limit_writer(request, account) if account else None


def limit_seat(request: HttpRequest, seat: Seat) -> HttpResponse | None:
    """A seat's tokens count together, and apart from its phone, which a runaway bot would stop."""
    return _limit_writer(request, ("seat", seat.pk))


def _limit_writer(request: HttpRequest, writer: Hashable) -> HttpResponse | None:
    if over(limits.WRITES, "write", writer):
        minutes = limits.WRITES.minutes
        advice = ngettext(
            "That is too many changes at once. Give it a minute.",
            "That is too many changes at once. Give it {minutes} minutes.",
            minutes,
        ).format(minutes=minutes)
        return wait(request, limits.WRITES, advice)
    return None


def limit_join(request: HttpRequest, code: str) -> HttpResponse | None:
    """For joining, knocking and one-time links. Only looking is free."""
    if request.method == "POST" and (
        over(limits.JOINS, "joiner", request.user.pk or browser(request))
        or over(limits.JOINS_BY_LINK, "link", code)
    ):
        minutes = limits.JOINS.minutes
        advice = ngettext(
            "Wait a minute and try again, or ask your GM for help.",
            "Wait {minutes} minutes and try again, or ask your GM for help.",
            minutes,
        ).format(minutes=minutes)
        return wait(request, limits.JOINS, advice)
    return None


def limit_sign_in(request: HttpRequest, username: str) -> HttpResponse | None:
    """A device that has been signed in to this account has tries that nobody else can use up."""
    pk = Account.objects.filter(username=username).values_list("pk", flat=True).first()
    if device := request.get_signed_cookie(DEVICE_COOKIE.format(pk), None):
        refused = over(limits.SIGN_INS, "device", device)
    else:
        refused = over(limits.SIGN_INS, "browser", browser(request))
        refused = refused or over(limits.SIGN_INS_BY_NAME, "name", username)
    minutes = limits.SIGN_INS.minutes
    advice = ngettext(
        "Wait a minute and try again, or ask your GM for a link.",
        "Wait {minutes} minutes and try again, or ask your GM for a link.",
        minutes,
    ).format(minutes=minutes)
    return wait(request, limits.SIGN_INS, advice) if refused else None


def remember_device(request: HttpRequest, response: HttpResponse) -> None:
    response.set_signed_cookie(
        DEVICE_COOKIE.format(request.session[SESSION_KEY]),
        new_code(),
        max_age=settings.SESSION_COOKIE_AGE,
        path=reverse("sign-in"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
