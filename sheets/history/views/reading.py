"""The log, the charts, and the story of a skill."""

from django.db.models import Count, Exists, Q
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404

from campaign.decorators import READ, at_table
from campaign.pages import TableRequest, page
from rules.refusal import Refusal
from sheets import access
from sheets.downloads import csv_response
from sheets.history import charts as charting
from sheets.history import queries
from sheets.history.filters import RESULTS, LogFilter
from sheets.history.rows import rows
from sheets.history.story import story as story_of
from sheets.log import lines
from sheets.log.events import labels
from sheets.log.figures import counted_rolls
from sheets.log.lines import line_of
from sheets.log.queries import get_entry
from sheets.models import Counter
from sheets.skills.queries import known_skills


@at_table(READ)
def entry(request: TableRequest, number: int) -> HttpResponse:
    found = get_entry(request.seat, number)
    changed = found.effects.exclude(skill=None).select_related("character", "skill__merged_into")
    touched = [(found.character, found.skill), *((e.character, e.skill) for e in changed)]
    return page(
        request,
        "history/entry.html",
        entry=found,
        lines=[line_of(request.seat, found)],
        session=queries.session_holding(found),
        stories=list({(who, skill.current): 0 for who, skill in touched if who and skill}),
    )


PAGE = 25
LATEST_SESSIONS = 3


@at_table(READ)
def history(request: TableRequest) -> HttpResponse:
    seat, campaign = request.seat, request.campaign
    form = LogFilter(request.GET, seat)
    found = lines.read(seat, form.entries(), PAGE + 1)
    narrowing = form.fields.keys() - {"before"}
    searched = form.cleaned_data.get("q")
    return page(
        request,
        "history/log.html",
        form=form,
        filtered=bool(form.errors) or any(form.data.get(name) for name in narrowing),
        lines=found[:PAGE],
        older=found[PAGE - 1].number if len(found) > PAGE else None,
        sessions=campaign.game_sessions.order_by("-number")[:LATEST_SESSIONS],
        session_notes=searched
        and form.notes(searched).filter(entry=None).select_related("game_session")[:PAGE],
        characters=campaign.characters.order_by("pk").values_list("pk", "name"),
        skills=known_skills(campaign.pk).order_by("folded").values_list("pk", "name"),
        kinds=labels(),
        results=RESULTS.items(),
    )


@at_table(READ)
def download(request: TableRequest) -> HttpResponseBase:
    form = LogFilter(request.GET, request.seat)
    if not form.is_valid():
        raise Refusal("One of those filters cannot be read. Set them again on the History page.")
    return csv_response(f"{request.campaign} log", rows(request.seat, form.entries()))


@at_table(READ)
def charts(request: TableRequest) -> HttpResponse:
    seat, campaign = request.seat, request.campaign
    everyone = list(campaign.characters.order_by("pk"))
    asked = [each for each in everyone if str(each.pk) == request.GET.get("character")]
    character = next(iter(asked or [c for c in everyone if c.seat_id == seat.pk] or everyone), None)
    points = charting.points(campaign)
    return page(
        request,
        "history/charts.html",
        everyone=everyone,
        character=character,
        points=points,
        climbs=character and charting.climbs(character, points),
        pace=charting.party_pace(campaign, odds=seat.sees_odds),
    )


@at_table(READ)
def story(request: TableRequest, character_id: int, skill_id: int) -> HttpResponse:
    character = access.character(request.seat, character_id)
    once_held = Exists(character.effects.filter(counter=Counter.SKILL, skill=skill_id))
    known = known_skills(request.campaign.pk) | request.campaign.skills.filter(
        once_held, merged_into=None
    )
    skill = get_object_or_404(known, pk=skill_id)
    told = story_of(request.seat, character, skill)
    spellings = request.campaign.skills.filter(Q(pk=skill.pk) | Q(merged_into=skill))
    rolls = counted_rolls(request.campaign).filter(character=character, skill__in=spellings)
    return page(
        request,
        "history/story.html",
        character=character,
        skill=skill,
        story=told,
        value=len(told.made_by),
        rolls=rolls.aggregate(made=Count("pk"), won=Count("pk", filter=Q(success=True))),
    )
