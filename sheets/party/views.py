from django.http import HttpResponse

from campaign.decorators import READ, at_table
from campaign.pages import TableRequest, page
from campaign.seats.queries import knocks_for
from sheets.dice import queries as dice
from sheets.gear import queries as gear
from sheets.party import queries, roster


@at_table(READ)
def party(request: TableRequest) -> HttpResponse:
    seat, everyone = request.seat, roster.read_party(request.campaign)
    recent, call, sealed, older_sealed = queries.lately(seat, everyone)
    return page(
        request,
        "party/page.html",
        **(dice.panel(seat, None) if seat.is_gm else {}),
        **gear.on_party_page(seat),
        party=everyone,
        cards=roster.cards(seat, everyone),
        checks=roster.checks(request.campaign, everyone) if seat.is_gm else (),
        lines=recent,
        call=call and call[0],
        asked=call and queries.skill_asked(call[0]),
        answers=call[1:],
        sealed=sealed,
        older_sealed=older_sealed,
        knocks=knocks_for(seat),
        requests=queries.requests(seat) if seat.is_gm else (),
    )
