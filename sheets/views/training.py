"""The Training page, and asking for a course."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from campaign.pages import TableRequest, back, page, posted, prompt
from campaign.table import FORM, READ, WRITE, at_table
from sheets import access
from sheets import training as reading
from sheets.actions import characters, courses, mentors
from sheets.actions.teachers import School
from sheets.forms.training import USUAL_WEEKS, AskForm, MentorForm, StartForm
from sheets.models import Course, Stage, Status


@at_table(READ)
def training(request: TableRequest) -> HttpResponse:
    seat, campaign = access.at_letters(request.seat), request.campaign
    school = School.of(campaign)
    playing = list(campaign.characters.filter(status=Status.ACTIVE).order_by("pk"))
    students = [each for each in playing if each.is_played_by(seat)]
    asked_for = [each for each in students if str(each.pk) == request.GET.get("for")]
    student = next(iter(asked_for or students), None)
    cards = reading.cards(seat, school)
    by_pk = {each.pk: each for each in playing}
    return page(
        request,
        "training/page.html",
        cards=[card for card in cards if not card.earlier],
        earlier=[card for card in cards if card.earlier],
        open_courses=[card.course for card in cards if card.course.stage == Stage.OPEN],
        bars=[
            (by_pk[held.character_id], held.skill)
            for held in school.sheets.values()
            if held.barred and held.character_id in by_pk
        ],
        students=students,
        student=student,
        teachers=student and reading.teachers_for(seat, student, school, playing),
        mentors=campaign.mentors.order_by("retired", "name") if seat.is_gm else (),
    )


@at_table(FORM)
def ask_mentor(
    request: TableRequest, character_id: int, mentor_id: int, skill_id: int
) -> HttpResponse:
    student = access.own_character(access.at_letters(request.seat), character_id)
    known = access.mentor_skills(request.seat, student)
    taught = get_object_or_404(known, mentor=mentor_id, skill=skill_id)
    return ask(request, courses.with_mentor(student, taught))


@at_table(FORM)
def ask_tutor(
    request: TableRequest, character_id: int, tutor_id: int, skill_id: int
) -> HttpResponse:
    student = access.own_character(access.at_letters(request.seat), character_id)
    tutor = access.character(request.seat, tutor_id)
    skill = get_object_or_404(tutor.sheet_skills, skill=skill_id).skill
    return ask(request, courses.with_tutor(student, tutor, skill))


def ask(request: TableRequest, course: Course) -> HttpResponse:
    """Show the wager, and again for other weeks. A player then asks, and the GM begins."""
    is_gm, weighing = request.seat.is_gm, "weeks" in request.GET
    initial: dict[str, Any] = {"fee": course.fee, "quest": course.quest}
    data = request.GET if weighing and not request.POST else posted(request)
    form = (StartForm if is_gm else AskForm)(data, initial=initial)
    valid, said = form.is_valid(), getattr(form, "cleaned_data", {})
    course.weeks, course.fee = said.get("weeks", USUAL_WEEKS), said.get("fee", course.fee)
    if valid and request.POST and "weigh" not in request.POST:
        with form.showing_refusals():
            (courses.start if is_gm else courses.ask)(request.turn, course, **said)
            return redirect("training", request.campaign.pk)
    card = reading.Card(course, School.of(request.campaign), request.seat)
    if weighing and request.htmx:
        return page(request, "training/ask.html#wager", card=card, form=form, alone=True)
    title = f"{course.skill} with {course.teacher}"
    button = "Start the course" if is_gm else "Ask the GM"
    return prompt(request, form, title, button, template="training/ask.html", card=card)


@at_table(WRITE)
def offer_to_teach(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.own_character(access.at_letters(request.seat), character_id)
    teaches = bool(request.POST.get("teaches"))
    if teaches and character.seat and character.seat.account_id and character.seat != request.seat:
        raise PermissionDenied(f"It is for {character.seat} to agree that {character} teaches.")
    if teaches != character.teaches:
        characters.edit(request.turn, character, teaches=teaches)
    return back(request)


@at_table(WRITE, gm=True)
def lift_bar(request: TableRequest, character_id: int, skill_id: int) -> HttpResponse:
    character = access.character(access.at_letters(request.seat), character_id)
    skill = get_object_or_404(character.sheet_skills, skill=skill_id).skill
    courses.lift_bar(request.turn, character, skill)
    return back(request)


@at_table(FORM, gm=True)
def mentor(request: TableRequest, mentor_id: int | None = None) -> HttpResponse:
    campaign = access.at_letters(request.seat).campaign
    found = None if mentor_id is None else get_object_or_404(campaign.mentors, pk=mentor_id)
    form = MentorForm(posted(request), campaign, found)
    if form.is_valid():
        with form.showing_refusals(T9="shared"):
            mentors.write_down(request.turn, found, form.changed_skills(), **form.details())
            return redirect("training", campaign.pk)
    return page(request, "training/mentor.html", form=form, mentor=found)


@at_table(WRITE, gm=True)
def show_mentor(request: TableRequest, mentor_id: int) -> HttpResponse:
    found = get_object_or_404(request.campaign.mentors, pk=mentor_id)
    mentors.write_down(request.turn, found, {}, shown=bool(request.POST.get("shown")))
    return back(request)
