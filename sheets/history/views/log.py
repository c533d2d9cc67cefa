"""The log, filtered: a page at a time, or as a spreadsheet."""

from itertools import islice
from typing import Any

from django.http import HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _

from campaign.models import Seat
from campaign.pages import TableRequest, page
from campaign.redrawing.regions import Region
from campaign.web.decorators import READ, at_table
from rules.names import by_name
from rules.refusal import Refusal
from sheets.downloads import csv_response, separator_for
from sheets.history.filters import RESULTS, LogFilter
from sheets.history.recap.downtime import Downtime, downtimes_at
from sheets.history.recap.reading import HIGHLIGHTED
from sheets.history.rows import rows
from sheets.log import lines
from sheets.log.events import KINDS, labels
from sheets.log.lines import Line
from sheets.parts import Part
from sheets.skills.queries import known_skills

PAGE = lines.TAIL - 1
MOST_DOWNTIMES = 3


@at_table(READ)
def history(request: TableRequest) -> HttpResponse:
    seat, campaign = request.seat, request.campaign
    form = LogFilter(request.GET, seat)
    found = lines.read(seat, form.entries(), PAGE + 1) if request.GET else lines.tail(seat)
    narrowing = form.fields.keys() - {"before"}
    filtered = bool(request.GET) and (form.errors or any(map(form.data.get, narrowing)))
    searched = filtered and form.cleaned_data.get("q")

    def filters() -> dict[str, Any]:
        rules, skills = campaign.rules, known_skills(campaign.pk).values_list("pk", "name")
        return {
            "form": form,
            "asked": request.GET,
            "filtered": filtered,
            "characters": campaign.characters.order_by("pk").values_list("pk", "name"),
            "skills": by_name(skills, lambda row: row[1]),
            "kinds": [each for each in labels(rules) if KINDS[each[0]].can_happen(rules)],
            "results": RESULTS.items(),
        }

    return page(
        request,
        "history/log.html",
        filters=Region(
            seat, "history/filters.html", [Part.SKILLS], filters, is_cached=not filtered
        ),
        form=form,
        filtered=filtered,
        lines=found[:PAGE],
        older=found[PAGE - 1].number if len(found) > PAGE else None,
        session_notes=searched
        and form.notes(searched).filter(entry=None).select_related("game_session")[:PAGE],
        downtimes=_downtimes(seat, found[:PAGE]) if searched else [],
        write_ups=list(islice(form.write_ups(searched), PAGE)) if searched else [],
    )


def _downtimes(seat: Seat, found: list[Line]) -> list[Downtime]:
    """Those whose recaps tell of something that a search has found."""
    told = (
        line.number for line in found if isinstance(line.event, HIGHLIGHTED) and not line.undone
    )
    return [each for each in downtimes_at(seat, told)[:MOST_DOWNTIMES] if each.highlights]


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
