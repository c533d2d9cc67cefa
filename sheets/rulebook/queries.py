"""What rulebook/body.html is drawn from."""

from typing import Any

from django.utils.translation import gettext as _

from campaign.models import Seat
from rules.abilities import ability_name
from rules.house import label_of, switches_of, worded
from rules.system import System
from sheets.rulebook.worked_roll import worked_roll


def rulebook_for(seat: Seat) -> dict[str, Any]:
    rules = seat.campaign.rules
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
        _("{skill} to {ability}").format(skill=skill, ability=ability_name(skill.ability))
        for skill in seat.campaign.skills.filter(merged_into=None).exclude(ability="")
    )
    if seat.sees_odds:
        context["table"] = _odds_table(rules)
    return context


def _odds_table(rules: System) -> list[dict[str, Any]]:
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
