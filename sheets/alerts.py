"""Whatever concerns a seat reaches it on any page. Every page pays for these queries."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Q, TextField
from django.db.models.fields.json import KeyTextTransform
from django.db.models.functions import Coalesce
from django.http import HttpResponse
from django.shortcuts import redirect

from campaign.decorators import READ, at_table
from campaign.models import Knock, Seat
from campaign.pages import TableRequest, page
from sheets.log.calls import check_now
from sheets.models import Character, Course, Stage, Status
from sheets.models.characters import call_stands
from sheets.skills.twins import has_twins
from sheets.tonight.queries import at_hand


@dataclass
class Alerts:
    characters: list[Any]  # the seat's own, each with any skill that it is asked to roll
    answers: list[Any]  # from the GM, to its requests for a course
    requests: list[str]  # to a GM: who asks to train
    knocks: list[str]  # to a GM: whose seats are claimed
    twins: bool = False  # to a GM: stored names now compare equal

    @property
    def courses(self) -> int:
        """How many wait for this seat to decide."""
        return len(self.requests) + sum(each["stage"] == Stage.OFFERED for each in self.answers)


def alerts(seat: Seat) -> Alerts:
    found = Alerts(_characters(seat), [], [], [])
    if seat.campaign.rules.training:
        for course in _courses(seat):
            if course["stage"] == Stage.ASKED:
                found.requests.append(course["student__name"])
            else:
                found.answers.append(course)
    if seat.is_gm:
        knocks = Knock.objects.filter(seat__campaign=seat.campaign_id).order_by("seat")
        found.knocks = list(knocks.values_list("seat__name", flat=True).distinct())
        found.twins = has_twins(seat.campaign_id)
    return found


def _characters(seat: Seat) -> list[Any]:
    own = Character.objects.filter(at_hand(seat), status=Status.ACTIVE).order_by("pk")
    names = ("called__skill__merged_into__name", "called__skill__name")
    skill = Coalesce(
        *names, KeyTextTransform("skill", "called__facts"), output_field=TextField()
    )  # or a check
    face = ("pk", "name", "campaign_id", "colour", "portrait_mark")
    call = ("called__practice", "called__at", "called__number", "called__skill")
    found = list(own.values(*face, *call, asked_for=skill))
    for each in found:
        if not call_stands(seat.campaign, bool(each["called__practice"]), each["called__at"]):
            each["asked_for"] = None
        elif each["asked_for"] and not each["called__skill"]:
            since = each["called__number"]
            each["asked_for"] = check_now(seat.campaign_id, each["asked_for"], since=since)
    return found


def _courses(seat: Seat) -> list[Any]:
    answered = Q(student__seat=seat) & (Q(stage=Stage.OFFERED) | Q(unseen=True))
    asked = Q(stage=Stage.ASKED, student__status=Status.ACTIVE)
    concerning = asked if seat.is_gm else answered
    courses = Course.objects.filter(concerning, campaign=seat.campaign_id, student__undone=False)
    return list(
        courses.order_by("pk").values("pk", "stage", "ending", "student__name", "skill__name")
    )


@at_table(READ)
def redraw(request: TableRequest) -> HttpResponse:
    """A page that does not redraw itself, as a long form must not, fetches this part alone."""
    if not request.htmx:
        return redirect(request.seat)
    return page(request, "alerts/list.html", alerts=alerts(request.seat), alerts_alone=True)
