"""How a character has grown, and the party's pace."""

from django.http import HttpResponse

from campaign.pages import TableRequest, page
from campaign.web.decorators import READ, at_table
from sheets.history import charts as charting


@at_table(READ)
def charts(request: TableRequest) -> HttpResponse:
    seat, campaign = request.seat, request.campaign
    everyone = list(campaign.characters.only("name", "seat", "campaign").order_by("pk"))
    asked = [each for each in everyone if str(each.pk) == request.GET.get("character")]
    character = next(iter(asked or [c for c in everyone if c.seat_id == seat.pk] or everyone), None)
    points = charting.points(campaign)
    return page(
        request,
        "history/charts.html",
        everyone=everyone,
        character=character,
        points=points,
        sessions=campaign.game_sessions.filter(number__in=points)
        .defer("write_up")
        .order_by("number"),
        climbs=character and charting.climbs(character, points),
        pace=charting.party_pace(campaign, odds=seat.sees_odds),
    )
