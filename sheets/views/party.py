"""The party page, which with more on it is the GM's screen."""

from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpResponse

from campaign import seats
from campaign.compiled import compiled
from campaign.pages import TableRequest, back, page, posted, prompt
from campaign.table import FORM, READ, WRITE, at_table
from sheets import access, queries, training
from sheets.actions import calls, record, rolls
from sheets.actions.teachers import School
from sheets.forms.play import CallForm
from sheets.log import lines
from sheets.models import Course, Entry, Kind, Stage

RECENT = 12
MOST_SEALED = 30


@compiled
def gathered(call: int, *, gm: bool) -> lines.Rows:
    entries = Entry.objects.filter(Q(pk=call) | Q(call=call), reveal=None)
    return lines.columns(entries.order_by("number"), gm=gm)


@compiled
def sealed(campaign: int) -> lines.Rows:
    return lines.columns(rolls.still_sealed(campaign).order_by("-number"), gm=True)[:MOST_SEALED]


@compiled
def requests(campaign: int) -> QuerySet[Course]:
    asked = Course.objects.filter(campaign=campaign, stage=Stage.ASKED)
    return training.with_names(asked).order_by("pk")


@at_table(READ)
def party(request: TableRequest) -> HttpResponse:
    campaign, seat = request.campaign, request.seat
    everyone = queries.party(campaign)
    newest = lines.newest(campaign.pk, gm=seat.is_gm, limit=RECENT)
    # A call stays up while somebody has yet to answer it, or while any part of it is recent.
    awaited = [character.called_id for character in everyone.called]
    lately = [row["pk"] if row["kind"] == Kind.CALL else row["call_id"] for row in newest]
    latest = max(filter(None, awaited or lately), default=0)
    recent, call, secret = lines.from_several(
        seat, newest, gathered(latest, gm=seat.is_gm), sealed(campaign.pk) if seat.is_gm else ()
    )
    return page(
        request,
        "party/page.html",
        party=everyone,
        rules=campaign.rules,
        lines=recent,
        call=call and call[0],
        answers=call[1:],
        sealed=secret,
        **(waiting_for_gm(request) if seat.is_gm else {}),
    )


def waiting_for_gm(request: TableRequest) -> dict[str, Any]:
    campaign, seat = request.campaign, request.seat
    asked = requests(campaign.pk)
    school = School.of(campaign) if asked else None
    return {
        "knocks": seats.knocks_for(seat),
        "requests": [training.Card(course, school, seat) for course in asked if school],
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
    return prompt(request, form, "Everyone rolls", "", template="rolling/call.html")


@at_table(WRITE, gm=True)
def stop_waiting(request: TableRequest) -> HttpResponse:
    record.stop_waiting(request.turn)
    return back(request)
