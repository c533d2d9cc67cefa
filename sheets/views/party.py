from django.http import HttpResponse

from campaign import seats
from campaign.pages import TableRequest, page
from campaign.table import READ, at_table
from sheets import queries
from sheets.log import lines

RECENT = 15


@at_table(READ)
def party(request: TableRequest) -> HttpResponse:
    campaign, seat = request.campaign, request.seat
    return page(
        request,
        "sheets/party.html",
        party=queries.party(campaign),
        rules=campaign.rules,
        lines=lines.read(seat, campaign.entries.order_by("-number"), RECENT),
        knocks=seats.knocks_for(seat),
    )
