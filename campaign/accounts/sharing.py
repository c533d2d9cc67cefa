from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign import addresses


def link_context(request: HttpRequest, path: str) -> dict[str, object]:
    address = addresses.for_phones(request)
    url = address + path if address else request.build_absolute_uri(path)
    return {"url": url, "reachable": bool(address)}


def show_link(request: HttpRequest, path: str, title: str, advice: str) -> HttpResponse:
    context = {"title": title, "advice": advice, **link_context(request, path)}
    return render(request, "accounts/one_time_link.html", context)
