"""One sheet, the party's, or a blank one, sized to fit a page if it can."""

from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from campaign.decorators import READ, at_table
from campaign.pages import TableRequest, page
from rules.system import System
from sheets import access
from sheets.models import Character, Status
from sheets.skills.queries import Row, listed_names, sheet_rows

# The most skills for which each size of row still fits on one page.
SIZES = {"roomy": 22, "snug": 48, "tight": 120, "tiny": 200}
SPARE_ROWS = 8


def _paper(rules: System, character: Character | None, rows: list[Row]) -> dict[str, Any]:
    size = next((size for size, most in SIZES.items() if len(rows) <= most), "tiny")
    spare = range(min(SPARE_ROWS + len(rows) % 2, SIZES[size] - len(rows)))
    award = rules.award(2, thief=False, slots=character.slots if character else 0)
    return {"character": character, "rows": rows, "size": size, "spare": spare, "award": award}


def _printed(request: TableRequest, title: str, papers: list[dict[str, Any]]) -> HttpResponse:
    return page(request, "printing/page.html", title=title, papers=papers)


@at_table(READ)
def sheet(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.character(request.seat, character_id)
    return _printed(
        request, character.name, [_paper(request.campaign.rules, character, sheet_rows(character))]
    )


@at_table(READ)
def party(request: TableRequest) -> HttpResponse:
    playing = request.campaign.characters.filter(status=Status.ACTIVE).order_by("pk")
    return _printed(
        request, _("The party"), [_paper(request.campaign.rules, c, sheet_rows(c)) for c in playing]
    )


@at_table(READ)
def blank(request: TableRequest) -> HttpResponse:
    untrained = request.campaign.rules.untrained
    rows = [Row(0, name, untrained) for name in listed_names(request.campaign)]
    return _printed(request, _("A blank sheet"), [_paper(request.campaign.rules, None, rows)])
