from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from campaign.decorators import READ, at_table
from campaign.pages import TableRequest, page
from rules.house import label_of, switches_of, worded
from sheets.rulebook import pace
from sheets.rulebook.forms import PaceForm
from sheets.rulebook.worked_roll import worked_roll


@at_table(READ)
def rulebook(request: TableRequest) -> HttpResponse:
    rules = request.campaign.rules
    house = rules.house
    context: dict[str, Any] = {"house": house, "target": house.target, "die": house.pip_die}
    context["worked"] = worked_roll(rules)
    context["switches"] = [
        (
            switch.rule,
            label_of(name, house.pip_die),
            worded(name, getattr(house, name), house.target),
        )
        for name, switch in switches_of(rules.name).items()
    ]
    context |= {"word": rules.rating_words, "top": rules.grade(rules.top)}
    context["ties"] = "; ".join(
        _("{skill} to {ability}").format(skill=skill, ability=skill.ability)
        for skill in request.campaign.skills.filter(merged_into=None).exclude(ability="")
    )
    if request.seat.sees_odds:
        context |= {"table": _odds_table(request), **_pace_chart(request)}
    return page(request, "rulebook/page.html", **context)


def _odds_table(request: TableRequest) -> list[dict[str, Any]]:
    rules = request.campaign.rules
    return [
        {
            "grade": rules.grade(value),
            "dice": rules.to_roll(value),
            "odds": rules.odds(value),
            "mean": float(rules.mean_to_next(value) or 0),
            "is_top": value == rules.top,
        }
        for value in rules.grades
    ]


def _pace_chart(request: TableRequest) -> dict[str, Any]:
    rules = request.campaign.rules
    ways, average = rules.alternatives(), pace.own_average(request.campaign)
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
