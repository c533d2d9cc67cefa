from collections.abc import Callable

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers

from campaign.accounts import sessions
from campaign.config.assets import release
from campaign.config.folder import HOST_LOCKED_OUT
from campaign.web import rates
from campaign.web.errors import API_PATH, wrong_method

Handler = Callable[[HttpRequest], HttpResponse]

NO_SIGN_IN = (API_PATH, "/joined/", "/health/", "/tv/")


def keep_signed_in(get_response: Handler) -> Handler:
    """Renew the sign-in once on each day of use, so it lasts a year from the last visit."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith(NO_SIGN_IN):
            sessions.carry_over(request)
        response = get_response(request)
        session, today = request.session, sessions.today()
        visited = response.status_code < 400 and session.accessed and SESSION_KEY in session
        if visited and session.get("renewed", "") < today:
            session["renewed"] = today
            sessions.device(session)
            rates.remember_device(request, response)
        if visited and getattr(request.user, "is_host", False):
            (settings.DATA / HOST_LOCKED_OUT).unlink(missing_ok=True)
        return response

    return middleware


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
