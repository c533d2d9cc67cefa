from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.languages import offered
from campaign.writing.once import origin


@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    """For this browser, in place of the one that it asks for. It needs no account."""
    response = HttpResponseRedirect(origin(request) or reverse("home"))
    if (code := request.POST.get("language", "")) in offered():
        response.set_cookie(
            settings.LANGUAGE_COOKIE_NAME,
            code,
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    return response
