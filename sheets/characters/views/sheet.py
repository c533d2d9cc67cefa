"""A character's sheet."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect

from campaign.decorators import READ, at_table, drawn_at
from campaign.pages import TableRequest, page
from campaign.revisions import catching_up
from sheets import access
from sheets.characters.ticker import about_others
from sheets.dice import queries as dice
from sheets.dice.forms import HOW
from sheets.fields import queries as fields
from sheets.gear import queries as gear
from sheets.models import Status, TextKind
from sheets.rolling import missed
from sheets.rolling.queries import change_to_undo, last_result, sheet_context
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
    rolls = missed.only_rolls(seat, since=drawn_at(request))
    if rolls and (parts := _after_rolls(request, character_id, rolls)):
        return catching_up(parts, request.campaign)
    character = access.character(seat, character_id)
    rows = sheet_rows(character)
    asked = request.GET.get("roll", "")[:9]
    up_to = int(asked) if asked.isdecimal() else request.campaign.last_entry
    result = last_result(seat, character, up_to)
    set_aside = character.former_texts.filter(kind=TextKind.SET_ASIDE).select_related("seat")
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
        change=character.is_played_by(seat)
        and change_to_undo(seat, character, after=result.number if result else 0),
        rolled=result and next((row for row in rows if row.pk == result.skill_id), None),
        taught=taught(character) if request.campaign.rules.training else (),
        former_notes=set_aside.order_by("-pk") if seat.is_gm else (),
        ways=HOW,
    )


def _after_rolls(
    request: TableRequest, character_id: int, rolls: list[missed.Roll]
) -> HttpResponse | None:
    """Other people's rolls change a sheet's line about them, and a player's own its result."""
    seat = request.seat
    others = [roll.line(seat) for roll in rolls if not roll.concerns(seat, character_id)]
    own = [roll for roll in rolls if roll.is_own(seat, character_id)]
    if len(others) + len(own) < len(rolls) or (own and not missed.changed_nothing(own)):
        return None
    context: dict[str, Any] = {}
    if own:
        character, result = access.character(seat, character_id), own[-1].line(seat)
        result.may_undo = True
        context = sheet_context(seat, character)
        context |= {"result": result, "rolled": own[-1].skill}
        if not all(roll.skill for roll in own):
            context |= dice.panel(seat, character)
    return page(
        request,
        "characters/sheet/after_rolls.html",
        **context,
        others=others[-1] if others else None,
        has_moment=any(line.is_milestone for line in others),
        alone=True,
    )
