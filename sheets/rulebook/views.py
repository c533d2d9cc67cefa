from typing import Any

from django.http import HttpResponse

from campaign.pages import TableRequest, page
from campaign.web.decorators import READ, at_table
from rules.forecast import Forecast
from sheets.rulebook import pace
from sheets.rulebook.forms import PaceForm
from sheets.rulebook.queries import rulebook_for


@at_table(READ)
def rulebook(request: TableRequest) -> HttpResponse:
    forecast = request.campaign.rules.forecast
    chart = _pace_chart(request, forecast) if forecast and request.seat.sees_odds else {}
    return page(request, "rulebook/page.html", **rulebook_for(request.seat), **chart)


def _pace_chart(request: TableRequest, forecast: Forecast) -> dict[str, Any]:
    ways, average = forecast.alternatives(), pace.own_average(request.campaign)
    usual = average or pace.USUAL_ROLLS
    form = PaceForm(request.GET or None, {key: way.label for key, way in ways.items()}, usual)
    if forecast.takes_any_goal:
        form.add_goal(forecast.rules)
    said = form.cleaned_data if form.is_valid() else {}
    other = ways[said.get("compare") or next(iter(ways))]
    rolls = said.get("rolls") or usual
    return {
        "form": form,
        "average": average,
        "other": other,
        "bars": pace.chart(forecast, other, rolls, form.goals(forecast)),
    }
