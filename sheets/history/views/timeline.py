"""The game sessions, newest first, each with its highlights."""

from collections.abc import Sequence

from django.http import HttpResponse

from campaign.models import Seat
from campaign.pages import TableRequest, page
from campaign.web.decorators import READ, at_table
from sheets.history.queries import listed_sessions
from sheets.history.recap import recaps_of
from sheets.models import Entry

PAGE = 12


@at_table(READ)
def timeline(request: TableRequest) -> HttpResponse:
    seat, campaign = request.seat, request.campaign
    found = listed_sessions(campaign).reverse()
    if (before := request.GET.get("before", "")[:9]).isdecimal():
        found = found.filter(number__lt=before)
    sessions = list(found[: PAGE + 1])
    shown = sessions[:PAGE]
    ends = [*(session.last_entry or campaign.last_entry for session in sessions), 0]
    gaps = [range(end + 1, each.first_entry) for each, end in zip(shown, ends[1:], strict=False)]
    since, *downtimes = _known(
        seat, [range(0) if before else range(ends[0] + 1, campaign.last_entry + 1), *gaps]
    )
    recaps = recaps_of(shown[::-1], seat, brief=True)[::-1]
    return page(
        request,
        "history/timeline.html",
        cards=list(zip(recaps, downtimes, strict=True)),  # each with the downtime before it
        since=since,
        older=shown[-1].number if len(sessions) > PAGE else None,
        playing=campaign.is_playing(),
    )


def _known(seat: Seat, gaps: list[range]) -> Sequence[Sequence[int]]:
    """The numbers of the entries in each that a seat knows of."""
    if seat.is_gm:
        return gaps
    span = gaps[-1].start, max(gap.stop for gap in gaps)
    entries = Entry.with_secrets.filter(
        campaign=seat.campaign_id, is_secret=True, number__range=span
    )
    secret = set(entries.values_list("number", flat=True))
    return [[number for number in gap if number not in secret] for gap in gaps] if secret else gaps
