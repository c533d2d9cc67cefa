"""A character's sheet, and rolling from it."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from campaign.access import require_gm
from campaign.compiled import compiled
from campaign.pages import TableRequest, back, page, posted, prompt
from campaign.table import FORM, READ, at_table
from sheets import access, queries
from sheets.actions import levels, rolls
from sheets.forms.play import HOW, RollForm
from sheets.log import lines
from sheets.models import Character, Entry, Kind, SheetSkill, Status

RESULTS = (Kind.ROLL, Kind.SEALED, Kind.REVEAL, Kind.BOUGHT, Kind.SPEND)


@compiled
def last_result(character: int, up_to: int, *, gm: bool) -> lines.Rows:
    results = Entry.objects.filter(character=character, number__lte=up_to, kind__in=RESULTS)
    return lines.columns(results.order_by("-number"), gm=gm)[:1]


@at_table(READ)
def my_sheet(request: TableRequest) -> HttpResponse:
    """The sheet that this seat last used, or the way to a first one."""
    mine = request.seat.characters.filter(status=Status.ACTIVE)
    used = request.seat.entries.filter(character__in=mine).order_by("-number").first()
    if character := used.character if used else mine.order_by("pk").first():
        return redirect(character)
    return page(request, "characters/no_sheet.html", party=queries.party(request.campaign))


@at_table(READ)
def sheet(request: TableRequest, character_id: int) -> HttpResponse:
    seat = request.seat
    character = access.character(seat, character_id)
    rows = queries.sheet_rows(character)
    asked = request.GET.get("roll", "")[:9]
    up_to = int(asked) if asked.isdecimal() else request.campaign.last_entry
    result = next(
        iter(lines.from_rows(seat, last_result(character.pk, up_to, gm=seat.is_gm))), None
    )
    return page(
        request,
        "characters/sheet.html",
        **context(request, character),
        rows=rows,
        rolling=character.pk,
        result=result,
        rolled=result and next((row for row in rows if row.name == result.fact("skill")), None),
        taught=queries.taught(character) if request.campaign.system == "letters" else (),
        ways=HOW,
    )


def context(request: TableRequest, character: Character) -> dict[str, Any]:
    mine = character.is_played_by(request.seat)
    return {
        "character": character,
        "here": character.get_absolute_url(),
        "rules": request.campaign.rules,
        "mine": mine,
        "may_roll": mine and character.in_play,
        "offer": mine and levels.offer(character),
        "sees_odds": request.seat.sees_odds,
    }


@at_table(FORM)
def roll(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.own_character(request.seat, character_id)
    form = RollForm(posted(request), initial={"skill": request.GET.get("skill", "")})
    if form.is_valid():
        said = form.cleaned_data
        if said["how"] in ("sealed", "practice"):
            require_gm(request.seat)
        with form.showing_refusals("skill"):
            entry, held = rolls.roll(
                request.turn,
                character,
                said["skill"],
                modifier=said["modifier"],
                note=said["note"],
                practice=said["how"] == "practice",
                sealed=said["how"] == "sealed",
            )
            return rolled(request, entry, held, said["note"])
    title = f"Roll for {character}"
    return prompt(request, form, title, "Roll", template="rolling/roll.html")


def rolled(request: TableRequest, entry: Entry, held: SheetSkill, note: str) -> HttpResponse:
    """On the sheet, answer with the skill and the result: a roll takes one round trip."""
    shared = context(request, held.character)
    location = f"{shared['here']}?roll={entry.number}"
    if not request.POST.get("next", "").startswith(shared["here"]):
        return back(request, location)
    if not request.htmx:
        return redirect(f"{location}#skill-{held.character_id}-{held.skill_id}")
    row = queries.Row(held.skill_id, held.skill.name, held.value, held.chosen, held.barred)
    result = lines.Line.of(request.seat, entry, may_undo=True)
    result.secret = entry.seal.outcome if entry.kind == Kind.SEALED else None
    result.notes = [lines.Remark(0, note, request.seat.name, False)] if note else []
    shared |= {"rows": [row], "rolled": row, "result": result, "alone": True}
    return TemplateResponse(
        request, "characters/sheet.html#rolled", shared, headers={"Content-Location": location}
    )
