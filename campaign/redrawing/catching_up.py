"""An open page says how it was drawn, and is sent nothing, some regions, or all of itself."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime
from typing import Any

from django.contrib.messages import get_messages
from django.http import HttpResponse
from django.utils import timezone

from campaign.models import Seat
from campaign.pages import TableRequest, page
from campaign.redrawing.regions import Region, holds_until
from campaign.writing import stamps
from campaign.writing.once import with_keys


def drawn_for(seat: Seat) -> str:
    """What a page says beside its revision: in which epoch, for whom, and until when it holds."""
    return f"{seat.campaign.epoch} {seat.pk} {holds_until(seat.campaign).isoformat()}"


def drawn_at(request: TableRequest) -> int:
    """The revision that the asking page has, or -1 if that is nothing to build on."""
    seat = request.seat
    with suppress(KeyError, ValueError, TypeError):
        whose, _space, until = request.headers["Skillbook-Drawn"].rpartition(" ")
        revision = int(request.headers["Skillbook-Revision"])
        holds = timezone.now() < datetime.fromisoformat(until)
        if holds and whose == f"{seat.campaign.epoch} {seat.pk}":
            return revision if revision <= seat.campaign.revision else -1
    return -1


def is_current(request: TableRequest) -> bool:
    return not _needs_all(request, drawn_at(request), stamps.ANYTHING)


def live_page(
    request: TableRequest,
    template: str,
    regions: Mapping[str, Region],
    frame: Callable[[], Mapping[str, Any]] = dict,
) -> HttpResponse:
    """`frame` reads for the rest of the template, which is redrawn only with the whole page."""
    if _needs_all(request, since := drawn_at(request)):
        return page(request, template, regions=regions, **frame())
    changed = (region.html() for region in regions.values() if region.has_changed(since))
    return patch(request, "".join(changed))


def patch(request: TableRequest, html: str = "") -> HttpResponse:
    """An answer that is less than the whole page says which revision it brings the page to."""
    headers = {"Skillbook-Revision": str(request.seat.campaign.revision)}
    html = with_keys(html, request).strip()
    return HttpResponse(html, status=200 if html else 204, headers=headers)


def _needs_all(request: TableRequest, since: int, *parts: str) -> bool:
    """Only a whole page shows a message, such as one about the write that it has just made."""
    seat = request.seat
    if stamps.latest(seat.campaign, [*parts, *stamps.only_for(seat)]) > since:
        return True
    return since < seat.campaign.revision and bool(get_messages(request))
