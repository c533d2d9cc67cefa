from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse

from campaign.accounts import sessions
from campaign.config.folder import HOST_LOCKED_OUT
from campaign.web import rates
from campaign.web.errors import API_PATH
from campaign.web.middleware import Handler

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
