from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from campaign.pages import TableRequest, page
from campaign.web.decorators import READ, at_table
from sheets.party import roster
from sheets.skills.queries import known_skills


@at_table(READ)
def skill(request: TableRequest, skill_id: int) -> HttpResponse:
    found = get_object_or_404(known_skills(request.campaign.pk), pk=skill_id)
    cells = roster.everyone_at(request.campaign, found)
    return page(request, "party/skill.html", title=found.name, skill=found.name, cells=cells)
