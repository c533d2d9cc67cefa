from typing import Any

from django.http import HttpResponse

from campaign.pages import TableRequest, page
from campaign.table import READ, at_table
from rules.house import switches_of
from rules.ladder import LADDERS
from rules.letters import Letters
from rules.odds import odds
from sheets import pace
from sheets.forms.house import PaceForm


@at_table(READ)
def rulebook(request: TableRequest) -> HttpResponse:
    rules = request.campaign.rules
    house = rules.house
    context: dict[str, Any] = {"rules": rules, "house": house}
    context["switches"] = [
        (switch, switch.choices[getattr(house, name)])
        for name, switch in switches_of(rules.name).items()
    ]
    if isinstance(rules, Letters):
        printed = [rung.word for rung in LADDERS[house.ladder]]
        context["word"] = {word: rules.grade(rules.value_of(word)) for word in printed}
        context["top"] = rules.grade(rules.top)
        context["tied"] = request.campaign.skills.filter(merged_into=None).exclude(ability="")
    if request.seat.sees_odds:
        context |= {"table": odds_table(request), **pace_chart(request)}
    return page(request, "rulebook/page.html", **context)


def odds_table(request: TableRequest) -> list[dict[str, Any]]:
    rules = request.campaign.rules
    return [
        {
            "grade": rules.grade(value),
            "dice": rules.to_roll(value),
            "odds": (each := odds(rules, value)),
            "mean": float(each.mean_attempts(rules.marks_per_grade) or 0),
            "is_top": value == rules.top,
        }
        for value in range(0, rules.top + 1, rules.marks_per_grade)
    ]


def pace_chart(request: TableRequest) -> dict[str, Any]:
    rules = request.campaign.rules
    ways, average = pace.alternatives(rules), pace.own_average(request.campaign)
    usual = average or pace.USUAL_ROLLS
    form = PaceForm(request.GET or None, {key: way.label for key, way in ways.items()}, usual)
    said = form.cleaned_data if form.is_valid() else {}
    other = ways[said.get("compare") or next(iter(ways))]
    rolls = said.get("rolls") or usual
    return {
        "form": form,
        "average": average,
        "other": other,
        "bars": pace.chart(rules, other, rolls),
    }
