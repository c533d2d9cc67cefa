from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers

from campaign.config.assets import release
from campaign.web import rates
from campaign.web.errors import wrong_method

Handler = Callable[[HttpRequest], HttpResponse]


def explain_wrong_method(get_response: Handler) -> Handler:
    """Django's 405 is empty, so a reload of a form's answer would show the browser's own error."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code == 405 and not response.content:
            allowed, response = response["Allow"], wrong_method(request)
            response["Allow"] = allowed
        return response

    return middleware


def never_stale(get_response: Handler) -> Handler:
    """One address serves a page and its fragment, and neither stays true for long."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if "immutable" not in response.get("Cache-Control", ""):  # its address changes with it
            response["Cache-Control"] = "private, no-cache"
        response["Skillbook-Release"] = release()
        patch_vary_headers(response, ["HX-Request"])
        return response

    return middleware


def limit_writes(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        refusal = rates.limit_write(request) if request.method == "POST" else None
        return refusal or get_response(request)

    return middleware
