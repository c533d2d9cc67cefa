"""Whatever concerns a seat reaches it on any page."""

from dataclasses import dataclass, field
from typing import Any

from django.db.models import F, Q, QuerySet

from campaign.models import Knock, Seat
from campaign.redrawing.regions import cached
from campaign.writing import stamps
from sheets.growth.queries import ready
from sheets.models import Character, Course, Entry, Seeking, Stage, Status
from sheets.models.characters import call_stands, played_by
from sheets.parts import Part
from sheets.rolling.calls import asked_for
from sheets.skills.twins import has_twins
from sheets.training.access import RUNNING, open_seekings


@dataclass
class Alerts:
    characters: list[Any]  # the seat's own, each with any skill that it is asked to roll
    growing: list[Character] = field(default_factory=list)  # of those, who may roll ticks
    answers: list[Course] = field(default_factory=list)  # from the GM, about its courses
    due: list[Course] = field(default_factory=list)  # its courses that have a week to roll
    seekings: list[Seeking] = field(default_factory=list)  # on which it is this seat's turn
    requests: list[str] = field(default_factory=list)  # to a GM: who asks to train
    knocks: list[str] = field(default_factory=list)  # to a GM: whose seats are claimed
    twins: bool = False  # to a GM: stored names now compare equal

    @property
    def courses(self) -> int:
        """How many wait for this seat to decide."""
        offers = sum(course.stage == Stage.OFFERED for course in self.answers)
        return offers + len(self.requests) + len(self.due) + len(self.seekings)


def alerts_for(seat: Seat) -> Alerts:
    parts = [Part.CALLS, Part.GROWTH, *stamps.only_for(seat)]
    found = cached(seat.campaign, f"alerts for {seat.pk}", parts, lambda: _read(seat))
    for each in found.characters:  # a call for practice lapses by the clock
        if each["asked_for"] and not call_stands(seat.campaign, *each["call"]):
            each["asked_for"] = None
    return found


def _read(seat: Seat) -> Alerts:
    found = Alerts(_characters(seat), ready(seat.campaign, played_by(seat)))
    if seat.campaign.rules.training:
        for course in _courses(seat):
            if course.stage == Stage.ASKED:
                found.requests.append(course.student.name)
            elif course.weeks_due(seat.campaign.day):
                found.due.append(course)
            elif not seat.is_gm and (course.unseen or course.stage == Stage.OFFERED):
                found.answers.append(course)
        found.seekings = [each for each in open_seekings(seat) if each.is_answered or seat.is_gm]
    if seat.is_gm:
        knocks = Knock.objects.filter(seat__campaign=seat.campaign_id).order_by("seat")
        found.knocks = list(knocks.values_list("seat__name", flat=True).distinct())
        found.twins = has_twins(seat.campaign_id)
    return found


def _characters(seat: Seat) -> list[Any]:
    own = Character.objects.filter(played_by(seat), status=Status.ACTIVE).order_by("pk")
    found: list[Any] = list(
        own.values("pk", "name", "campaign_id", "colour", "portrait_mark", "called")
    )
    calls = Entry.objects.in_bulk({each["called"] for each in found} - {None})
    for each in found:
        call = calls.get(each["called"])
        each |= {"asked_for": call and asked_for(call), "call": call and (call.practice, call.at)}
    return found


def _courses(seat: Seat) -> QuerySet[Course]:
    is_news = Q(unseen=True) & ~Q(stage=Stage.OPEN)  # an open one is, only while it runs
    concerning = Q(student__seat=seat) & (Q(stage=Stage.OFFERED) | is_news | RUNNING)
    if seat.is_gm:
        no_player_can = Q(student__seat=None) | Q(waived=False, student__coin__lt=F("fee"))
        concerning |= Q(stage=Stage.ASKED, student__status=Status.ACTIVE) | (
            RUNNING & no_player_can
        )
    courses = Course.objects.filter(concerning, campaign=seat.campaign_id, student__undone=False)
    names = courses.select_related("student", "skill")
    return names.defer("student__gear", "student__notes", "student__private_notes").order_by("pk")
