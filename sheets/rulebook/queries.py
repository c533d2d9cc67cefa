"""What rulebook/body.html is drawn from."""

from typing import Any

from django.utils.translation import gettext as _

from campaign.models import Seat
from rules.forecast import Forecast
from rules.system import System
from sheets.rulebook.worked_roll import worked_roll
from sheets.skills.queries import tied_skills


def rulebook_for(seat: Seat) -> dict[str, Any]:
    rules = seat.campaign.rules
    house = rules.house
    context: dict[str, Any] = {"house": house, **house.numbers}
    context["worked"] = worked_roll(rules)
    context["switches"] = [
        (switch.rule, house.label_of(name), house.worded(name, getattr(house, name)))
        for name, switch in house.switches().items()
    ]
    context |= {"word": rules.rating_words, "top": rules.grade(rules.top)}
    context["ties"] = "; ".join(
        _("{skill} to {ability}").format(
            skill=skill, ability=seat.campaign.ability_called(skill.ability)
        )
        for skill in tied_skills(seat.campaign)
    )
    if seat.sees_odds and rules.forecast:
        context["table"] = _odds_table(rules, rules.forecast)
    return context


def _odds_table(rules: System, forecast: Forecast) -> list[dict[str, Any]]:
    return [
        {
            "grade": rules.grade(value),
            "dice": rules.to_roll(value),
            "odds": forecast.odds(value),
            "mean": float(forecast.mean_to_next(value) or 0),
            "grows": rules.growth and rules.growth.chance(value),
            "is_top": value == rules.top,
        }
        for value in rules.grades
    ]
