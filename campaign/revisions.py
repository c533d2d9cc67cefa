"""After a write, every page at the table asks for much the same. It is read once for them all."""

from collections.abc import Callable
from typing import TypeVar, cast

from django.core.cache import cache
from django.http import HttpResponse

from campaign import epoch
from campaign.models import Campaign

SECONDS = 60

Found = TypeVar("Found")
Response = TypeVar("Response", bound=HttpResponse)


def key(name: str, campaign: Campaign, revision: int) -> str:
    return f"{name}-{epoch.current()}-{campaign.pk}-{revision}"


def read_once(name: str, campaign: Campaign, read: Callable[[Campaign], Found]) -> Found:
    """Only for what is the same for everybody, and never inside a write, which may roll back."""
    now = key(name, campaign, campaign.revision)
    return cast(Found, cache.get_or_set(now, lambda: read(campaign), SECONDS))


def catching_up(response: Response, campaign: Campaign) -> Response:
    """An answer that is less than the whole page says which revision it brings the page to."""
    response["Skillbook-Revision"] = campaign.revision
    return response
