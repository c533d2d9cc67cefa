from django.http import HttpResponse

from campaign.pages import TableRequest, page
from campaign.web.decorators import READ, at_table
from sheets.history.records import luck, queries


@at_table(READ)
def records(request: TableRequest) -> HttpResponse:
    campaign = request.campaign
    luckiest, unluckiest = luck.extremes(campaign) if request.seat.sees_odds else (None, None)
    return page(
        request,
        "history/records/records.html",
        chases=queries.long_chases(campaign),
        evenings=queries.rich_evenings(campaign),
        luckiest=luckiest,
        unluckiest=unluckiest,
        fewest_rolls=luck.FEWEST_ROLLS,
    )


@at_table(READ)
def fallen(request: TableRequest) -> HttpResponse:
    return page(request, "history/records/fallen.html", graves=queries.graves(request.campaign))
