import sys

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from campaign.config.logs import OUTAGES


def explain(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    return render(request, "error.html", {"title": title, "advice": advice}, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _(
        "The request was too large, or came to an address that Skillbook does not "
        "answer at. Go back and try again, or ask the host to check SKILLBOOK_URL."
    )
    return explain(request, 400, _("Skillbook could not read that"), advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return explain(request, 403, _("That is not yours to do"), str(exception))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _(
        "There is no such page, or this browser has no seat at that table. If you "
        "play here, open the GM’s invitation and pick “I already play here”."
    )
    return explain(request, 404, _("Nothing here"), advice)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = _("Nothing was saved. Allow cookies for this site, reload the page and try again.")
    return explain(request, 403, _("That page was out of date"), advice)


def server_error(request: HttpRequest) -> HttpResponse:
    """Drawn without the request, since the database may be what failed."""
    status, title = 500, _("Something went wrong")
    advice = _("Try again: nothing is ever counted twice. If it goes on, tell the host.")
    if isinstance(sys.exception(), OUTAGES):
        status, title = 503, _("Skillbook cannot save just now")
        advice = _(
            "Its database is busy, out of reach or out of disk space. Try again: "
            "nothing is ever counted twice. If it goes on, tell the host."
        )
    page = render_to_string("error.html", {"title": title, "advice": advice})
    return HttpResponse(page, status=status)
