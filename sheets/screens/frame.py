"""The regions that every page of a campaign has."""

from django.http import HttpResponse
from django.shortcuts import redirect

from campaign.models import Seat
from campaign.pages import TableRequest
from campaign.redrawing.catching_up import live_page
from campaign.redrawing.regions import Context, Region
from campaign.web.decorators import READ, at_table
from sheets.book.offering import is_offered
from sheets.moments.notices import notices_for, wounds_for
from sheets.moments.queries import moments_for
from sheets.parts import Part
from sheets.screens.alerts import alerts_for


def on_every_page(request: TableRequest) -> dict[str, Region]:
    seat, alerts, route = request.seat, alerts_for(request.seat), request.resolver_match
    here = route and route.url_name
    rolling = route and here == "sheet" and route.kwargs["character_id"]
    shown = {"alerts": alerts, "here": here, "rolling": rolling}
    own_hp = [Part.HP.of(each["pk"]) for each in alerts.characters]
    return {
        "alerts": Region(
            seat, "screens/alerts.html", [Part.CALLS, Part.GROWTH], lambda: shown, is_cached=False
        ),
        "more": Region(seat, "screens/more.html"),
        "to_decide": Region(seat, "screens/to_decide.html", [], lambda: shown),
        "news": Region(
            seat,
            "moments/news.html",
            [Part.RISES, Part.CLOCK, Part.GROWTH, *own_hp],
            lambda: _news(seat),
        ),
    }


def _news(seat: Seat) -> Context:
    return {"moments": moments_for(seat), "wounds": wounds_for(seat), "notices": notices_for(seat)}


def clock_control(gm: Seat) -> Region:
    return Region(gm, "clock/control.html", [Part.CLOCK])


def book_offer(seat: Seat) -> Region:
    return Region(
        seat,
        "book/offer.html",
        [Part.SESSION],
        lambda: {"is_offered": is_offered(seat.campaign)},
        is_cached=False,
    )


@at_table(READ)
def alone(request: TableRequest) -> HttpResponse:
    """A page that does not redraw itself, as a long form must not, fetches only these."""
    if not request.htmx:
        return redirect(request.seat)
    return live_page(request, "screens/alone.html", on_every_page(request))
