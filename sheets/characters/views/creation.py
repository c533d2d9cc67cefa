from django.http import HttpResponse
from django.shortcuts import redirect

from campaign.decorators import FORM, READ, at_table
from campaign.pages import TableRequest, page, posted
from sheets.characters.actions import creation
from sheets.characters.forms.creation import creation_form
from sheets.characters.forms.details import PaperForm
from sheets.skills.queries import listed_names


@at_table(FORM)
def copy_from_paper(request: TableRequest) -> HttpResponse:
    form = PaperForm(posted(request), request.seat)
    if form.is_valid():
        with form.showing_refusals(P6="chosen", otherwise="name"):
            chosen = form.cleaned_data.get("chosen", ())
            made = creation.copy_from_paper(
                request.write, skills=form.skills, chosen=chosen, **form.details()
            )
            return redirect(made)
    return page(request, "characters/paper.html", form=form)


@at_table(FORM)
def create(request: TableRequest) -> HttpResponse:
    form = creation_form(posted(request), request.seat)
    if form.is_valid():
        # The budget, beside the button, says what is wrong with the other choices.
        with form.showing_refusals("name", C1="trade", P6="chosen", C2="", C4="", P5="", B1=""):
            return redirect(creation.create(request.write, **form.choices(), **form.details()))
    names = listed_names(request.campaign)
    return page(request, "characters/create.html", form=form, preview=form.preview(), names=names)


@at_table(READ)
def preview(request: TableRequest) -> HttpResponse:
    form = creation_form(request.GET, request.seat)
    return page(request, "characters/create.html#preview", preview=form.preview())
