"""A player seeks a teacher, and the GM answers."""

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from campaign.guards import require_as_shown
from campaign.pages import TableRequest, back, posted, prompt
from campaign.web.decorators import FORM, WRITE, at_table
from sheets import access
from sheets.skills.queries import sheet_rows
from sheets.training.access import own_seeking, with_training
from sheets.training.actions import seeking
from sheets.training.forms import AnswerForm, SeekForm
from sheets.training.offers import mentors_in


@at_table(FORM)
def seek(request: TableRequest, character_id: int) -> HttpResponse:
    student = access.owned_character(with_training(request.seat), character_id)
    form = SeekForm(posted(request), request.campaign)
    if form.is_valid():
        with form.showing_refusals("skill"):
            seeking.seek(request.write, student, form.cleaned_data["skill"])
            return back(request, reverse("training", args=[student.campaign_id]))
    training = request.campaign.rules.require_training()
    skills = [row.name for row in sheet_rows(student) if training.usual_teacher(row.value)]
    shown = {
        "lead": _("Only the GM will know that you are looking."),
        "template": "training/seek.html",
    }
    return prompt(request, form, _("Seek a teacher in…"), _("Seek"), skills=skills, **shown)


@at_table(FORM, gm=True)
def answer(request: TableRequest, seeking_id: int) -> HttpResponse:
    sought = own_seeking(request.seat, seeking_id)
    offers = mentors_in(request.seat, sought.student, sought.skill)
    form = AnswerForm(
        posted(request), [each.course.mentor for each in offers if each.course.mentor]
    )
    if form.is_valid():
        with form.showing_refusals():
            seeking.answer(request.write, sought, **form.cleaned_data)
            return back(request)
    title = _("{student} seeks a teacher in {skill}").format(
        student=sought.student, skill=sought.skill
    )
    shown = {"template": "training/answer.html", "sought": sought, "offers": offers}
    return prompt(request, form, title, _("Answer"), **shown)


@at_table(WRITE)
def close(request: TableRequest, seeking_id: int) -> HttpResponse:
    sought = own_seeking(request.seat, seeking_id)
    answered = _("The GM has just answered. Look at that first.")
    require_as_shown(request.POST, sought.is_answered, answered)
    seeking.close(request.write, sought)
    return back(request)
