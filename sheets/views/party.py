"""The party page, which with more on it is the GM's screen."""

from typing import Any

from django.db.models import Q
from django.http import HttpResponse

from campaign import seats
from campaign.pages import TableRequest, back, page, posted, prompt
from campaign.table import FORM, READ, WRITE, at_table
from sheets import access, queries, training
from sheets.actions import calls, rolls
from sheets.actions.teachers import School
from sheets.forms.play import CallForm
from sheets.log import lines
from sheets.models import Kind, Stage

RECENT = 12
MOST_SEALED = 30


@at_table(READ)
def party(request: TableRequest) -> HttpResponse:
    campaign, seat = request.campaign, request.seat
    everyone = queries.party(campaign)
    recent = lines.read(seat, campaign.entries.order_by("-number"), RECENT + len(everyone.playing))
    # A call stays up while somebody has yet to answer it, or while any part of it is recent.
    awaited = [character.called_id for character in everyone.called]
    lately = [line.pk if line.kind == Kind.CALL else line.call_id for line in recent]
    latest = max(filter(None, awaited or lately), default=0)
    gathered = campaign.entries.filter(Q(pk=latest) | Q(call=latest), reveal=None)
    call, *answers = lines.read(seat, gathered.order_by("number")) if latest else [None]
    return page(
        request,
        "sheets/party.html",
        party=everyone,
        rules=campaign.rules,
        lines=recent[:RECENT],
        call=call,
        answers=answers,
        **(waiting_for_gm(request) if seat.is_gm else {}),
    )


def waiting_for_gm(request: TableRequest) -> dict[str, Any]:
    campaign, seat = request.campaign, request.seat
    asked = list(training.with_names(campaign.courses.filter(stage=Stage.ASKED)).order_by("pk"))
    school = School.of(campaign) if asked else None
    return {
        "knocks": seats.knocks_for(seat),
        "requests": [training.Card(course, school, seat) for course in asked if school],
        "sealed": lines.read(seat, rolls.still_sealed(campaign).order_by("-number"), MOST_SEALED),
    }


@at_table(WRITE, gm=True)
def reveal(request: TableRequest, number: int) -> HttpResponse:
    entry = access.entry(request.seat, number)
    if request.POST.get("and-earlier"):
        rolls.reveal_all(request.turn, up_to=number)
    else:
        rolls.reveal(request.turn, entry)
    return back(request)


@at_table(FORM, gm=True)
def everyone_rolls(request: TableRequest) -> HttpResponse:
    initial = {"skill": request.GET.get("skill", "")}
    form = CallForm(posted(request), request.campaign, initial=initial)
    if form.is_valid():
        said = form.cleaned_data
        with form.showing_refusals("skill", B6="how"):
            calls.call(
                request.turn,
                form.characters(),
                said["skill"],
                ask="ask" in request.POST,
                modifier=said["modifier"],
                practice=said["how"] == "practice",
                sealed=said["how"] == "sealed",
            )
            return back(request)
    return prompt(request, form, "Everyone rolls", "", template="sheets/call.html")


@at_table(WRITE, gm=True)
def stop_waiting(request: TableRequest) -> HttpResponse:
    calls.stop_waiting(request.turn)
    return back(request)
