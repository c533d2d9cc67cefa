"""One entry, and the ways on from it."""

from django.http import HttpResponse

from campaign.pages import TableRequest, page
from campaign.web.decorators import READ, at_table
from sheets.history import queries
from sheets.history.events import SessionMarked
from sheets.log.lines import line_of
from sheets.log.queries import get_entry


@at_table(READ)
def entry(request: TableRequest, number: int) -> HttpResponse:
    found = get_entry(request.seat, number)
    changed = found.effects.exclude(skill=None).select_related("character", "skill__merged_into")
    touched = [(found.character, found.skill), *((e.character, e.skill) for e in changed)]
    stories = dict.fromkeys((who, skill.current) for who, skill in touched if who and skill)
    return page(
        request,
        "history/entry.html",
        entry=found,
        lines=[line_of(request.seat, found)],
        session=queries.session_holding(found),
        is_mark=found.kind == SessionMarked.kind,
        stories=[(who, skill) for who, skill in stories if not who.undone],
    )
