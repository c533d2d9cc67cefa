"""The log, filtered: a page at a time, or as a spreadsheet."""

from itertools import islice

from django.http import HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _

from campaign.decorators import READ, at_table
from campaign.models import Seat
from campaign.pages import TableRequest, page
from rules.names import by_name
from rules.refusal import Refusal
from sheets.downloads import csv_response, separator_for
from sheets.history.filters import RESULTS, LogFilter
from sheets.history.queries import listed_sessions
from sheets.history.rows import rows
from sheets.log import lines
from sheets.log.events import labels
from sheets.skills.queries import known_skills

PAGE = 25
LATEST_SESSIONS = 3


@at_table(READ)
def history(request: TableRequest) -> HttpResponse:
    seat, campaign = request.seat, request.campaign
    form = LogFilter(request.GET, seat)
    found = lines.read(seat, form.entries(), PAGE + 1)
    narrowing = form.fields.keys() - {"before"}
    searched = form.cleaned_data.get("q")
    return page(
        request,
        "history/log.html",
        form=form,
        filtered=bool(form.errors) or any(form.data.get(name) for name in narrowing),
        lines=found[:PAGE],
        older=found[PAGE - 1].number if len(found) > PAGE else None,
        sessions=listed_sessions(campaign).reverse()[:LATEST_SESSIONS],
        session_notes=searched
        and form.notes(searched).filter(entry=None).select_related("game_session")[:PAGE],
        write_ups=list(islice(form.write_ups(searched), PAGE)) if searched else [],
        characters=campaign.characters.order_by("pk").values_list("pk", "name"),
        skills=by_name(known_skills(campaign.pk).values_list("pk", "name"), lambda row: row[1]),
        kinds=labels(),
        results=RESULTS.items(),
    )


@at_table(READ)
def download(request: TableRequest) -> HttpResponseBase:
    """The page's button asks for no secrets unless they are ticked."""
    is_clean = request.GET.get("secrets") == "no"
    reader = Seat.onlooker(request.campaign) if is_clean else request.seat
    form = LogFilter(request.GET, reader)
    if not form.is_valid():
        raise Refusal(_("One of those filters cannot be read. Set them again on the History page."))
    log = rows(reader, form.entries())
    return csv_response(f"{request.campaign} log", log, separator_for(request))
