"""The buttons on a course. Each names the version that it saw, so two taps count once."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _

from campaign.decorators import FORM, WRITE, View, at_table
from campaign.pages import TableRequest, back, posted, prompt
from campaign.writes import Write
from rules.refusal import Refusal
from sheets.models import Course, Stage
from sheets.training.access import own_course, with_training
from sheets.training.actions import courses, weeks
from sheets.training.forms import TermsForm, WordForm
from sheets.training.terms import expect_version


def _as_seen(request: TableRequest, course_id: int) -> Course:
    course = own_course(request.seat, course_id)
    expect_version(course, request.POST.get("version", ""))
    return course


def _button(action: Callable[[Write, Course], None], *, gm: bool = False) -> View:
    @at_table(WRITE, gm=gm)
    def view(request: TableRequest, course_id: int) -> HttpResponse:
        action(request.write, _as_seen(request, course_id))
        return back(request)

    return view


approve = _button(courses.approve, gm=True)
finish_quest = _button(courses.finish_quest, gm=True)
reopen_teacher = _button(courses.reopen_teacher, gm=True)
accept = _button(courses.accept)
withdraw = _button(courses.withdraw)
stop = _button(courses.stop)


@at_table(FORM, gm=True)
def change_terms(request: TableRequest, course_id: int) -> HttpResponse:
    course = own_course(request.seat, course_id)
    form = TermsForm(posted(request), course)
    if form.is_valid():
        with form.showing_refusals():
            courses.offer(request.write, course, **form.cleaned_data)
            return back(request)
    return prompt(
        request,
        form,
        _("Terms for {student}").format(student=course.student),
        _("Send to the player"),
    )


@at_table(FORM, gm=True)
def decline(request: TableRequest, course_id: int) -> HttpResponse:
    course = own_course(request.seat, course_id)
    form = WordForm(posted(request), course)
    if form.is_valid():
        with form.showing_refusals():
            courses.decline(request.write, course, form.cleaned_data["word"])
            return back(request)
    return prompt(
        request,
        form,
        _("Decline {student}’s request?").format(student=course.student),
        _("Decline"),
    )


@at_table(WRITE)
def roll_week(request: TableRequest, course_id: int) -> HttpResponse:
    waive = bool(request.POST.get("waive"))
    course = _as_seen(request, course_id)
    if not request.POST.get("remaining"):
        weeks.roll_week(request.write, course, waive=waive)
    elif stopped := weeks.roll_remaining(request.write, course, waive=waive):
        messages.info(request, stopped)
    return back(request)


@at_table(WRITE, gm=True)
def pass_week(request: TableRequest) -> HttpResponse:
    under_way = with_training(request.seat).campaign.courses.filter(stage=Stage.OPEN)
    seen = request.POST.getlist("course")
    due = [c.pk for c in under_way.order_by("pk") if f"{c.pk}:{c.version}" in seen]
    if not due:
        raise Refusal(_("Those courses have moved on, so no week passed. Look at them again."))
    for reason in weeks.pass_week(request.write, due):
        messages.info(request, reason)
    return back(request)
