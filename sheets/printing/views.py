"""Sheets to go on with in pencil."""

from typing import Any

from django.http import HttpResponse

from campaign.decorators import READ, at_table
from campaign.pages import TableRequest, page
from sheets import access
from sheets.models import Character, Status
from sheets.skills.queries import Row, listed_names, sheet_rows

# The most skills for which each size of row still fits on one page.
SIZES = {"roomy": 22, "snug": 48, "tight": 120, "tiny": 200}
SPARE_ROWS = 8


def paper(character: Character | None, rows: list[Row]) -> dict[str, Any]:
    size = next((size for size, most in SIZES.items() if len(rows) <= most), "tiny")
    spare = range(min(SPARE_ROWS + len(rows) % 2, SIZES[size] - len(rows)))
    return {"character": character, "rows": rows, "size": size, "spare": spare}


def printed(request: TableRequest, title: str, papers: list[dict[str, Any]]) -> HttpResponse:
    return page(request, "printing/page.html", title=title, papers=papers)


@at_table(READ)
def sheet(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.character(request.seat, character_id)
    return printed(request, character.name, [paper(character, sheet_rows(character))])


@at_table(READ)
def party(request: TableRequest) -> HttpResponse:
    playing = request.campaign.characters.filter(status=Status.ACTIVE).order_by("pk")
    return printed(request, "The party", [paper(c, sheet_rows(c)) for c in playing])


@at_table(READ)
def blank(request: TableRequest) -> HttpResponse:
    untrained = request.campaign.rules.untrained
    rows = [Row(0, name, untrained) for name in listed_names(request.campaign)]
    return printed(request, "A blank sheet", [paper(None, rows)])
