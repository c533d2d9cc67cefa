"""A character's sheet."""

from django.http import HttpResponse
from django.shortcuts import redirect

from campaign.decorators import READ, at_table, drawn_at
from campaign.pages import TableRequest, page
from sheets import access
from sheets.dice import queries as dice
from sheets.dice.forms import HOW
from sheets.fields import queries as fields
from sheets.gear import queries as gear
from sheets.models import Status
from sheets.moments.queries import about_others
from sheets.rolling import bystanders
from sheets.rolling.queries import last_result, sheet_context
from sheets.skills.queries import sheet_rows
from sheets.tonight.queries import at_hand
from sheets.training.queries import taught


@at_table(READ)
def my_sheet(request: TableRequest) -> HttpResponse:
    """The sheet that this seat last used, or the way to a first one."""
    mine = request.campaign.characters.filter(at_hand(request.seat), status=Status.ACTIVE)
    used = request.seat.entries.filter(character__in=mine).order_by("-number").first()
    if character := used.character if used else mine.order_by("pk").first():
        return redirect(character)
    playing = (
        request.campaign.characters.filter(status=Status.ACTIVE)
        .select_related("seat")
        .order_by("pk")
    )
    return page(request, "characters/no_sheet.html", playing=playing)


@at_table(READ)
def sheet(request: TableRequest, character_id: int) -> HttpResponse:
    seat = request.seat
    if missed := bystanders.only_rolls(seat, character_id, since=drawn_at(request)):
        return _for_a_bystander(request, character_id, missed)
    character = access.character(seat, character_id)
    rows = sheet_rows(character)
    asked = request.GET.get("roll", "")[:9]
    up_to = int(asked) if asked.isdecimal() else request.campaign.last_entry
    result = last_result(seat, character, up_to)
    return page(
        request,
        "characters/sheet.html",
        **sheet_context(seat, character),
        **dice.panel(seat, character),
        **fields.on_sheet(seat, character),
        **gear.on_sheet(seat, character),
        rows=rows,
        others=about_others(seat, character.pk),
        rolling=character.pk,
        result=result,
        rolled=result and next((row for row in rows if row.pk == result.skill_id), None),
        taught=taught(character) if request.campaign.rules.training else (),
        ways=HOW,
    )


def _for_a_bystander(
    request: TableRequest, character_id: int, missed: list[bystanders.Roll]
) -> HttpResponse:
    """All that other people's rolls change on a sheet: its line about them, and any moment."""
    response = page(
        request,
        "moments/bystander.html",
        others=about_others(request.seat, character_id),
        has_moment=any(roll.earned_a_grade for roll in missed),
        apart=True,
    )
    response["Skillbook-Revision"] = request.campaign.revision
    return response
