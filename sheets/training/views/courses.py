"""The buttons on a course. Each names the version that it saw, so two taps count once."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from campaign.guards import AsShownForm, require_as_shown
from campaign.pages import TableRequest, back, posted, prompt
from campaign.web.decorators import FORM, WRITE, View, at_table
from campaign.writing.writes import Write
from rules.refusal import Refusal
from sheets.models import Course, Stage
from sheets.training.access import own_course, with_training
from sheets.training.actions import courses, weeks
from sheets.training.forms import TermsForm, WordForm
from sheets.training.terms import expect


def _as_shown(request: TableRequest, course_id: int) -> Course:
    course = own_course(request.seat, course_id)
    changed = _("Somebody got there first, and that counts. Look at the course again.")
    require_as_shown(request.POST, course.version, changed)
    return course


def _button(action: Callable[[Write, Course], None], *, gm: bool = False) -> View:
    @at_table(WRITE, gm=gm)
    def view(request: TableRequest, course_id: int) -> HttpResponse:
        action(request.write, _as_shown(request, course_id))
        return back(request)

    return view


approve = _button(courses.approve, gm=True)
finish_quest = _button(courses.finish_quest, gm=True)
waive_fee = _button(courses.waive_fee, gm=True)
reopen_teacher = _button(courses.reopen_teacher, gm=True)
accept = _button(courses.accept)
withdraw = _button(courses.withdraw)


@at_table(FORM)
def stop(request: TableRequest, course_id: int) -> HttpResponse:
    if request.method == "POST":
        courses.stop(request.write, _as_shown(request, course_id))
        return back(request)
    course = own_course(request.seat, course_id)
    expect(course, Stage.OPEN)
    title = _("Stop {student}’s course in {skill}?").format(
        student=course.student, skill=course.skill
    )
    lead = _("The weeks so far stand. It cannot be taken up again: that would be a new course.")
    form = AsShownForm(about=course.version)
    return prompt(request, form, title, _("Stop the course"), lead=lead)


@at_table(WRITE)
def see(request: TableRequest, course_id: int) -> HttpResponse:
    courses.mark_seen(request.write, own_course(request.seat, course_id))
    return redirect(reverse("training", args=[request.campaign.pk], fragment=f"course-{course_id}"))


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
    course = _as_shown(request, course_id)
    if not request.POST.get("remaining"):
        weeks.roll_week(request.write, course)
    elif stopped := weeks.roll_remaining(request.write, course):
        messages.info(request, stopped)
    return back(request)


@at_table(WRITE, gm=True)
def pass_week(request: TableRequest) -> HttpResponse:
    courses_here = with_training(request.seat).campaign.courses
    under_way = courses_here.filter(stage=Stage.OPEN).select_related("student").order_by("pk")
    listed = set(request.POST.getlist("course"))
    due = [c.pk for c in under_way if f"{c.pk}:{c.version}" in listed]
    if not due:
        raise Refusal(_("Those courses have moved on, so no week passed. Look at them again."))
    moved = _("{student}’s course had moved on since you saw it, so it was left as it is.")
    skipped = weeks.pass_week(request.write, due)
    skipped += [moved.format(student=c.student) for c in under_way if c.pk not in due]
    for reason in skipped:
        messages.info(request, reason)
    return back(request)
