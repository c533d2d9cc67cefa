"""Who gets into the API, and how it says no. Cookies count for nothing here."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import translation
from django.views.decorators.csrf import csrf_exempt
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.security import HttpBearer

from campaign.models import Seat
from campaign.web.errors import FOR_ANY_PAGE, problem
from campaign.writing.writes import locking
from rules.refusal import Refusal
from sheets.api import tokens
from sheets.models import Token

View = Callable[..., HttpResponse]

REFUSALS = (HttpError, Http404, PermissionDenied, Refusal, ValidationError, forms.ValidationError)


class ApiRequest(HttpRequest):
    auth: Token


class SeatToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Token | None:
        assert request.resolver_match
        if found := tokens.find(token.strip()):
            if found.seat.campaign_id != request.resolver_match.kwargs["campaign_id"]:
                raise Http404
            translation.activate(found.seat.campaign.language)
        return found


def locked_seat(request: ApiRequest) -> Seat:
    """For `begin_write`. The token may have been revoked while this waited for the lock."""
    seat = locking(Seat.objects.all()).get(pk=request.auth.seat_id)
    if not SeatToken()(request):
        raise AuthenticationError
    return seat


def refuse(request: HttpRequest, error: Any) -> HttpResponse:
    match error:
        case AuthenticationError():
            why = "Send “Authorization: Bearer TOKEN”, with a token that has not been revoked."
            response = problem(401, f"{why} Make one under People.")
            response["WWW-Authenticate"] = "Bearer"
            return response
        case HttpError():
            return problem(error.status_code, str(error))
        case Http404():
            return problem(404, "This token’s seat has no such campaign or character.")
        case PermissionDenied():
            return problem(403, str(error))
        case ValidationError():
            faults = (f"{fault['loc'][-1]}: {fault['msg']}." for fault in error.errors)
            return problem(422, " ".join(faults))
        case forms.ValidationError():
            return problem(422, " ".join(error.messages))
    return problem(422, str(error))


def for_programs(view: View) -> View:
    """What every address of the API has in common, whatever its method."""

    @csrf_exempt
    @wraps(view)
    def wrapper(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        with translation.override("en"):
            response = view(request, **kwargs)
        if response.status_code == 405:
            allowed, asking = response["Allow"], request.method == "OPTIONS"
            response = HttpResponse(status=204) if asking else problem(405, f"Use {allowed} here.")
            response["Allow"] = allowed
        for name, value in FOR_ANY_PAGE.items():
            response[name] = value
        return response

    return wrapper
