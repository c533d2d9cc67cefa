"""One sheet, the party's, or a blank one."""

from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from campaign.pages import TableRequest, page
from campaign.web.decorators import READ, at_table
from sheets import access
from sheets.downloads import wants_secrets
from sheets.fields.queries import COLUMNS, Stat
from sheets.gear.packs import Pack
from sheets.models import Status
from sheets.printing.papers import filled_in, paper
from sheets.skills.queries import blank_rows


def _printed(
    request: TableRequest, title: str, papers: list[dict[str, Any]], **context: Any
) -> HttpResponse:
    return page(request, "printing/page.html", title=title, papers=papers, **context)


@at_table(READ)
def sheet(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.character(request.seat, character_id)
    filled = filled_in(request.campaign, character)
    private_notes = character.private_notes if character.is_owned_by(request.seat) else ""
    if wants_secrets(request):
        filled["private_notes"] = private_notes
    return _printed(request, character.name, [filled], has_private_notes=bool(private_notes))


@at_table(READ)
def party(request: TableRequest) -> HttpResponse:
    playing = request.campaign.characters.filter(status=Status.ACTIVE).order_by("pk")
    papers = [filled_in(request.campaign, each) for each in playing]
    return _printed(request, _("The party"), papers, pack=Pack.of_party(request.campaign))


@at_table(READ)
def blank(request: TableRequest) -> HttpResponse:
    rows = blank_rows(request.campaign)
    fields = request.campaign.sheet_fields.values(*COLUMNS)
    stats = [Stat(**field, text=None) for field in fields]
    return _printed(request, _("A blank sheet"), [paper(request.campaign, None, rows, stats)])
