"""The Training page, and asking for a course."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from campaign.guards import require_as_shown
from campaign.pages import TableRequest, back, page, posted, prompt
from campaign.web.decorators import FORM, READ, WRITE, at_table
from rules.names import by_name
from sheets import access
from sheets.access import in_play
from sheets.models import Course, Stage
from sheets.training import queries
from sheets.training.access import UNANSWERED, mentor_skills, open_seekings, with_training
from sheets.training.actions import courses, mentors, seeking
from sheets.training.cards import CourseCard, cards
from sheets.training.eligibility import Eligibility
from sheets.training.forms import AskForm, MentorForm, StartForm
from sheets.training.offers import offers_for
from sheets.training.terms import USUAL_WEEKS, with_mentor, with_tutor


@at_table(READ)
def training(request: TableRequest) -> HttpResponse:
    seat, campaign = with_training(request.seat), request.campaign
    playing = in_play(campaign)
    students = [each for each in playing if each.is_owned_by(seat)]
    asked_for = [each for each in students if str(each.pk) == request.GET.get("for")]
    student = next(iter(asked_for or students), None)
    found = cards(seat)
    current = [card for card in found if not card.earlier]
    return page(
        request,
        "training/page.html",
        cards=[card for card in current if card.mine],
        others=[card for card in current if not card.mine],
        earlier=[card for card in found if card.earlier],
        open_courses=[card.course for card in found if card.course.stage == Stage.OPEN],
        seekings=open_seekings(seat),
        bars=queries.bars(campaign),
        students=students,
        student=student,
        offers=student and offers_for(seat, student, playing, request.GET),
        mentors=sorted(by_name(campaign.mentors.all()), key=lambda each: each.retired)
        if seat.is_gm
        else (),
    )


@at_table(FORM)
def ask_mentor(
    request: TableRequest, character_id: int, mentor_id: int, skill_id: int
) -> HttpResponse:
    student = access.owned_character(with_training(request.seat), character_id)
    known = mentor_skills(request.seat, student)
    taught = get_object_or_404(known, mentor=mentor_id, skill=skill_id)
    return _ask(request, with_mentor(student, taught))


@at_table(FORM)
def ask_tutor(
    request: TableRequest, character_id: int, tutor_id: int, skill_id: int
) -> HttpResponse:
    student = access.owned_character(with_training(request.seat), character_id)
    tutor = access.character(request.seat, tutor_id)
    skill = get_object_or_404(tutor.sheet_skills, skill=skill_id).skill
    return _ask(request, with_tutor(student, tutor, skill))


def _ask(request: TableRequest, course: Course) -> HttpResponse:
    """Show the wager, and again for other weeks. A player then asks, and the GM begins."""
    is_gm, weighing = request.seat.is_gm, "weeks" in request.GET
    initial: dict[str, Any] = {"fee": course.fee, "quest": course.quest}
    data = request.GET if weighing and not request.POST else posted(request)
    form = (StartForm if is_gm else AskForm)(data, initial=initial)
    valid, said = form.is_valid(), getattr(form, "cleaned_data", {})
    course.weeks, course.fee = said.get("weeks", USUAL_WEEKS), said.get("fee", course.fee)
    card = CourseCard(course, Eligibility.of(request.campaign), request.seat)
    if request.POST and "weigh" not in request.POST:
        changed = _("The terms have changed since you saw them. Look again before you go on.")
        with form.showing_refusals():
            require_as_shown(request.POST, card.terms, changed)
            if valid:
                (courses.start if is_gm else courses.ask)(request.write, course, **said)
                if not is_gm:
                    messages.info(request, _("The GM has your request."))
                return redirect("training", request.campaign.pk)
    if weighing and request.htmx:
        return page(request, "training/ask.html#wager", card=card, form=form, alone=True)
    title = _("{skill} with {teacher}").format(skill=course.skill, teacher=course.teacher)
    button = _("Start the course") if is_gm else _("Ask the GM")
    return prompt(request, form, title, button, template="training/ask.html", card=card)


@at_table(WRITE, gm=True)
def lift_bar(request: TableRequest, character_id: int, skill_id: int) -> HttpResponse:
    character = access.character(with_training(request.seat), character_id)
    skill = get_object_or_404(character.sheet_skills, skill=skill_id).skill
    courses.lift_bar(request.write, character, skill)
    return back(request)


@at_table(FORM, gm=True)
def mentor(request: TableRequest, mentor_id: int | None = None) -> HttpResponse:
    campaign = with_training(request.seat).campaign
    found = None if mentor_id is None else get_object_or_404(campaign.mentors, pk=mentor_id)
    form = MentorForm(posted(request), campaign, found)
    # One that has been withdrawn meanwhile is no reason to lose what was typed.
    asked = (request.POST or request.GET).get("seeking", "")[:18]
    waiting = campaign.seekings.filter(UNANSWERED)
    if sought := waiting.filter(pk=asked).first() if asked.isdecimal() else None:
        value = queries.value_in(sought.student, sought.skill)
        rating = campaign.rules.require_training().usual_teacher(value)
        form.suggest(sought.skill, rating or campaign.rules.top)
    if form.is_valid():
        with form.showing_refusals(T9="shared"):
            made = mentors.write_down(request.write, found, form.changed_skills(), **form.details())
            if sought:
                seeking.answer(request.write, sought, made, form.cleaned_data["word"])
            return redirect("training", campaign.pk)
    return page(request, "training/mentor.html", form=form, mentor=found, sought=sought)


@at_table(WRITE, gm=True)
def show_mentor(request: TableRequest, mentor_id: int) -> HttpResponse:
    found = get_object_or_404(request.campaign.mentors, pk=mentor_id)
    mentors.write_down(request.write, found, {}, shown=bool(request.POST.get("show")))
    return back(request)
