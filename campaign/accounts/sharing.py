"""Showing a link for somebody else's device to open."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.crypto import salted_hmac

from campaign.accounts import links
from campaign.models import new_code
from campaign.web import addresses

REMEMBERED = 12  # pages in one browser that can be reloaded


def link_context(request: HttpRequest, path: str) -> dict[str, object]:
    address = addresses.for_phones(request)
    url = address + path if address else request.build_absolute_uri(path)
    return {"url": url, "reachable": bool(address)}


def show_link(
    request: HttpRequest, make: Callable[[str], str], title: str, advice: str
) -> HttpResponse:
    """A POST makes a one-time link. Reloading its page shows that link again, while it works.

    The code is stored nowhere. It takes the server's secret and a salt in the session to work out.
    """
    here, made = _mixed(request.path)[:8], dict(request.session.get("link_salts", []))
    if request.method == "POST":
        form = here + _mixed(request.POST.get("key") or new_code())[:8]
        if form not in made:
            made[form] = new_code()
            request.session["link_salts"] = list(made.items())[-REMEMBERED:]
            make(_mixed(made[form]))
    else:
        form = next((each for each in reversed(made) if each.startswith(here)), "")
    code = _mixed(made[form]) if form else ""
    shown = link_context(request, reverse("link", args=[code])) if links.find(code) else {}
    context = {"title": title, "advice": advice, **shown}
    return render(request, "accounts/one_time_link.html", context)


def _mixed(text: str) -> str:
    return salted_hmac("link", text, algorithm="sha256").hexdigest()[:32]
