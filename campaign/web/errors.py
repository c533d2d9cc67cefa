import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from campaign.backups import alarms
from campaign.backups.checking import is_damage
from campaign.config.logs import OUTAGES
from campaign.web import turned_away

LOCK_NOT_AVAILABLE = "55P03"  # PostgreSQL's code
API_PATH = "/api/"
# Any page may ask the API, as an overlay does, since only a token opens anything.
FOR_ANY_PAGE = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, Idempotency-Key",
    "Access-Control-Expose-Headers": "Retry-After",
}


def is_for_program(request: HttpRequest) -> bool:
    return request.path.startswith(API_PATH)


def problem(status: int, why: str) -> HttpResponse:
    return JsonResponse({"detail": why}, status=status, headers=FOR_ANY_PAGE)


def explain(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    if is_for_program(request):
        return problem(status, advice)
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
    if is_for_program(request):
        return problem(404, "There is no such address. /api/v1/openapi.json lists them.")
    return render(request, "error.html", turned_away.reason(request)._asdict(), status=404)


def wrong_method(request: HttpRequest) -> HttpResponse:
    advice = _("Nothing was changed. Go back, or start again from the home page.")
    return explain(request, 405, _("This address does not open that way"), advice)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = _("Nothing was saved. Allow cookies for this site, reload the page and try again.")
    return explain(request, 403, _("That page was out of date"), advice)


def server_error(request: HttpRequest) -> HttpResponse:
    """Drawn without the request, since the database may be what failed."""
    status, title = 500, _("Something went wrong")
    advice = _("Try again: nothing is ever counted twice. If it goes on, tell the host.")
    error = sys.exception()
    if is_damage(error):
        alarms.DAMAGED.sound(error)
        advice = _("Skillbook’s database is damaged. Tell the host, who can restore a backup.")
    elif _is_lock_wait(error):
        status, title = 503, _("Skillbook cannot save just now")
        advice = _(
            "Its database is busy with something long, such as a very large spreadsheet. "
            "Try again in a moment: nothing is ever counted twice."
        )
    elif isinstance(error, OUTAGES):
        status, title = 503, _("Skillbook cannot save just now")
        advice = _(
            "Its database is busy, out of reach or out of disk space. Try again: "
            "nothing is ever counted twice. If it goes on, tell the host."
        )
    if is_for_program(request):
        return problem(status, advice)
    page = render_to_string("error.html", {"title": title, "advice": advice})
    return HttpResponse(page, status=status)


def _is_lock_wait(error: BaseException | None) -> bool:
    cause = error and error.__cause__
    on_sqlite = getattr(cause, "sqlite_errorname", "").startswith("SQLITE_BUSY")
    return on_sqlite or getattr(cause, "sqlstate", "") == LOCK_NOT_AVAILABLE
