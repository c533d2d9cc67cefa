"""One sheet, the party's, or a blank one, sized to fit a page if it can."""

from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from campaign.decorators import READ, at_table
from campaign.pages import TableRequest, page
from rules.abilities import ABILITIES
from rules.gear import read_line
from rules.system import System
from sheets import access
from sheets.fields.queries import COLUMNS, Ability, Stat, by_group, stats_of
from sheets.models import Character, Status
from sheets.skills.queries import Row, listed_names, sheet_rows

# The most skills for which each size of row still fits on one page.
SIZES = {"roomy": 22, "snug": 48, "tight": 120, "tiny": 200}
SPARE_ROWS = 8


def _paper(
    rules: System, character: Character | None, rows: list[Row], stats: list[Stat]
) -> dict[str, Any]:
    size = next((size for size, most in SIZES.items() if len(rows) <= most), "tiny")
    spare = range(min(SPARE_ROWS + len(rows) % 2, SIZES[size] - len(rows)))
    award = rules.award(2, thief=False, slots=character.slots if character else 0)
    scores, gear = (character.scores, character.gear) if character else ({}, "")
    return {
        "character": character,
        "rows": rows,
        "size": size,
        "spare": spare,
        "award": award,
        "abilities": [Ability(name, scores.get(name)) for name in ABILITIES],
        "fields": by_group(stats),
        "gear": [read_line(text) for text in gear.splitlines() if text.strip()],
    }


def _filled_in(rules: System, character: Character) -> dict[str, Any]:
    return _paper(rules, character, sheet_rows(character), stats_of(character))


def _printed(request: TableRequest, title: str, papers: list[dict[str, Any]]) -> HttpResponse:
    return page(request, "printing/page.html", title=title, papers=papers)


@at_table(READ)
def sheet(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.character(request.seat, character_id)
    paper = _filled_in(request.campaign.rules, character)
    if character.is_owned_by(request.seat):
        paper["private_notes"] = character.private_notes
    return _printed(request, character.name, [paper])


@at_table(READ)
def party(request: TableRequest) -> HttpResponse:
    playing = request.campaign.characters.filter(status=Status.ACTIVE).order_by("pk")
    return _printed(
        request, _("The party"), [_filled_in(request.campaign.rules, c) for c in playing]
    )


@at_table(READ)
def blank(request: TableRequest) -> HttpResponse:
    untrained = request.campaign.rules.untrained
    rows = [Row(0, name, untrained) for name in listed_names(request.campaign)]
    fields = request.campaign.sheet_fields.values(*COLUMNS)
    stats = [Stat(**field, text=None) for field in fields]
    return _printed(
        request, _("A blank sheet"), [_paper(request.campaign.rules, None, rows, stats)]
    )
