"""The game sessions and the downtime between them, newest first, each with its highlights."""

from collections.abc import Sequence

from django.http import HttpResponse

from campaign.models import Seat
from campaign.pages import TableRequest, page
from campaign.web.decorators import READ, at_table
from sheets.history.queries import listed_sessions
from sheets.history.recap import recaps_of
from sheets.history.recap.downtime import Downtime
from sheets.models import Entry

PAGE = 12


@at_table(READ)
def timeline(request: TableRequest) -> HttpResponse:
    seat, campaign = request.seat, request.campaign
    found = listed_sessions(campaign).reverse()
    if (before := request.GET.get("before", "")[:9]).isdecimal():
        found = found.filter(number__lt=before)
    sessions = list(found[: PAGE + 1])
    shown, is_first = sessions[:PAGE], len(sessions) <= PAGE
    recaps = recaps_of(shown[::-1], seat, brief=True, from_start=is_first)[::-1]
    end = campaign.last_entry
    after = [range((r.session.last_entry or end) + 1, min(r.period.until, end) + 1) for r in recaps]
    at_first = range(1, shown[-1].first_entry if shown else end + 1)
    gaps = _known(seat, [*after, at_first] if is_first else after)
    opening = is_first and Downtime(seat, None, shown[-1] if shown else None)
    if opening and recaps:
        opening.reading = recaps[-1].reading
    return page(
        request,
        "history/timeline.html",
        cards=list(zip(recaps, gaps, strict=False)),  # each with the downtime after it
        opening=opening,
        opening_entries=gaps[-1],
        older=None if is_first else shown[-1].number,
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
