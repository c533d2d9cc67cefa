"""The buttons on a course. Each names the version that it saw, so two taps count once."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse

from campaign.access import require_gm
from campaign.pages import TableRequest, back, posted, prompt
from campaign.table import FORM, WRITE, View, at_table
from campaign.turns import Turn
from rules.refusal import Refusal
from sheets import access
from sheets.actions import courses, weeks
from sheets.forms.training import TermsForm, WordForm
from sheets.models import Course, Stage


def as_seen(request: TableRequest, course_id: int) -> Course:
    course = access.own_course(request.seat, course_id)
    courses.expect_version(course, request.POST.get("version", ""))
    return course


def button(action: Callable[[Turn, Course], None], *, gm: bool = False) -> View:
    @at_table(WRITE, gm=gm)
    def view(request: TableRequest, course_id: int) -> HttpResponse:
        action(request.turn, as_seen(request, course_id))
        return back(request)

    return view


approve = button(courses.approve, gm=True)
finish_quest = button(courses.finish_quest, gm=True)
reopen_teacher = button(courses.reopen_teacher, gm=True)
accept = button(courses.accept)
withdraw = button(courses.withdraw)
stop = button(courses.stop)


@at_table(FORM, gm=True)
def change_terms(request: TableRequest, course_id: int) -> HttpResponse:
    course = access.own_course(request.seat, course_id)
    form = TermsForm(posted(request), course)
    if form.is_valid():
        with form.showing_refusals():
            courses.offer(request.turn, course, **form.cleaned_data)
            return back(request)
    return prompt(request, form, f"Terms for {course.student}", "Send to the player")


@at_table(FORM, gm=True)
def decline(request: TableRequest, course_id: int) -> HttpResponse:
    course = access.own_course(request.seat, course_id)
    form = WordForm(posted(request), course)
    if form.is_valid():
        with form.showing_refusals():
            courses.decline(request.turn, course, form.cleaned_data["word"])
            return back(request)
    return prompt(request, form, f"Decline {course.student}’s request?", "Decline")


@at_table(WRITE)
def roll_week(request: TableRequest, course_id: int) -> HttpResponse:
    if waive := bool(request.POST.get("waive")):
        require_gm(request.seat)
    course = as_seen(request, course_id)
    if not request.POST.get("remaining"):
        weeks.roll_week(request.turn, course, waive=waive)
    elif stopped := weeks.roll_remaining(request.turn, course, waive=waive):
        messages.info(request, stopped)
    return back(request)


@at_table(WRITE, gm=True)
def pass_week(request: TableRequest) -> HttpResponse:
    under_way = access.at_letters(request.seat).campaign.courses.filter(stage=Stage.OPEN)
    seen = request.POST.getlist("course")
    due = [c.pk for c in under_way.order_by("pk") if f"{c.pk}:{c.version}" in seen]
    if not due:
        raise Refusal("Those courses have moved on, so no week passed. Look at them again.")
    for reason in weeks.pass_week(request.turn, due):
        messages.info(request, reason)
    return back(request)
