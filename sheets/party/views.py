from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from campaign.decorators import READ, at_table, drawn_at
from campaign.models import Seat
from campaign.pages import TableRequest, page
from campaign.revisions import catching_up
from campaign.seats.queries import knocks_for
from sheets.dice import queries as dice
from sheets.gear import queries as gear
from sheets.models import Character, Status
from sheets.party import queries, roster
from sheets.rolling import missed
from sheets.skills.queries import known_skills
from sheets.tonight import queries as tonight


@at_table(READ)
def party(request: TableRequest) -> HttpResponse:
    seat = request.seat
    if _only_the_log_has_changed(seat, since=drawn_at(request)):
        parts = page(request, "party/after_rolls.html", **_lately(seat, []), alone=True)
        return catching_up(parts, request.campaign)
    everyone = roster.read_party(request.campaign)
    return page(
        request,
        "party/page.html",
        **(dice.panel(seat, None) if seat.is_gm else {}),
        **gear.on_party_page(seat),
        **_lately(seat, everyone.called),
        party=everyone,
        cards=roster.cards(seat, everyone),
        checks=roster.checks(request.campaign, everyone) if seat.is_gm else (),
        knocks=knocks_for(seat),
        requests=queries.requests(seat) if seat.is_gm else (),
    )


@at_table(READ)
def skill(request: TableRequest, skill_id: int) -> HttpResponse:
    found = get_object_or_404(known_skills(request.campaign.pk), pk=skill_id)
    cells = roster.everyone_at(request.campaign, found)
    return page(request, "party/skill.html", title=found.name, skill=found.name, cells=cells)


def _lately(seat: Seat, called: list[Character]) -> dict[str, Any]:
    recent, call, sealed, older_sealed = queries.lately(seat, called)
    return {
        "lines": recent,
        "call": call and call[0],
        "asked": call and queries.skill_asked(call[0]),
        "answers": call[1:],
        "lacking": queries.still_lacking(call),
        "sealed": sealed,
        "older_sealed": older_sealed,
    }


def _only_the_log_has_changed(seat: Seat, since: int) -> bool:
    """Though a roll changes no sheet, it can make its character one of tonight's."""
    rolls = missed.only_rolls(seat, since)
    if not (rolls and missed.changed_nothing(rolls)):
        return False
    active = seat.campaign.characters.filter(status=Status.ACTIVE).order_by("pk")
    playing = list(active.only("campaign", "picked", "lent_to", "called"))
    if any(each.called_id for each in playing):
        return False
    were_here = tonight.here(seat.campaign, playing, before=rolls[0].entry["number"])
    return were_here == tonight.here(seat.campaign, playing)
