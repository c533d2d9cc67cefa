"""How one character came by one skill."""

from django.db.models import Count, Exists, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from campaign.pages import TableRequest, page
from campaign.web.decorators import READ, at_table
from sheets import access
from sheets.history.story import story as story_of
from sheets.models import Counter
from sheets.skills.queries import known_skills


@at_table(READ)
def story(request: TableRequest, character_id: int, skill_id: int) -> HttpResponse:
    character = access.character(request.seat, character_id)
    once_held = Exists(character.effects.filter(counter=Counter.SKILL, skill=skill_id))
    known = known_skills(request.campaign.pk) | request.campaign.skills.filter(once_held)
    skill = get_object_or_404(known, pk=skill_id).current
    spellings = request.campaign.skills.filter(Q(pk=skill.pk) | Q(merged_into=skill))
    rolls = (
        request.campaign.entries.standing()
        .attempts()
        .filter(character=character, skill__in=spellings)
    )
    return page(
        request,
        "history/story.html",
        character=character,
        skill=skill,
        story=story_of(request.seat, character, skill),
        rolls=rolls.aggregate(made=Count("pk"), won=Count("pk", filter=Q(success=True))),
    )
