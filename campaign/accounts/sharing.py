"""Showing a link for somebody else's device to open."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.crypto import salted_hmac

from campaign import addresses
from campaign.accounts import links
from campaign.models import new_code

REMEMBERED = 20  # pages in one browser that can be reloaded


def link_context(request: HttpRequest, path: str) -> dict[str, object]:
    address = addresses.for_phones(request)
    url = address + path if address else request.build_absolute_uri(path)
    return {"url": url, "reachable": bool(address)}


def show_link(
    request: HttpRequest, make: Callable[[str], str], title: str, advice: str
) -> HttpResponse:
    """Make a one-time link of a code. Reloading the page shows that link again, while it works."""
    code, is_new = _code_for(request)
    if is_new:
        make(code)
    shown = link_context(request, reverse("link", args=[code])) if links.find(code) else {}
    context = {"title": title, "advice": advice, **shown}
    return render(request, "accounts/one_time_link.html", context)


def _code_for(request: HttpRequest) -> tuple[str, bool]:
    """The code is stored nowhere. It takes the session's salt and the form's key to work it out."""
    if not (key := request.POST.get("key")):
        return new_code(), True

    def mixed(salt: str) -> str:
        return salted_hmac(salt, request.path + key, algorithm="sha256").hexdigest()[:32]

    form, salts = mixed("form"), dict(request.session.get("link_salts", []))
    if is_new := form not in salts:
        salts[form] = new_code()
        request.session["link_salts"] = list(salts.items())[-REMEMBERED:]
    return mixed(salts[form]), is_new
