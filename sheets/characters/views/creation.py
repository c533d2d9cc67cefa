import secrets

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaign.pages import TableRequest, page, posted
from campaign.web.decorators import FORM, READ, at_table
from sheets.characters.actions import creation
from sheets.characters.forms.creation import CreationForm, creation_form, rolled_form
from sheets.characters.forms.details import PaperForm
from sheets.skills.queries import listed_names


@at_table(FORM)
def copy_from_paper(request: TableRequest) -> HttpResponse:
    form = PaperForm(posted(request), request.seat)
    if form.is_valid():
        with form.showing_refusals(P6="chosen", otherwise="name"):
            chosen = form.cleaned_data.get("chosen", ())
            made = creation.copy_from_paper(
                request.write,
                skills=form.skills,
                chosen=chosen,
                ticked=form.ticked,
                **form.details(),
            )
            return redirect(made)
    return page(request, "characters/paper.html", form=form)


@at_table(FORM)
def create(request: TableRequest) -> HttpResponse:
    if request.campaign.rules.has_bases:  # making one is typing its numbers (K1)
        return redirect("copy-from-paper", request.campaign.pk)
    if request.method != "POST" and "roll" in request.GET:
        if seed := request.GET["roll"]:
            return _steps(request, rolled_form(seed, request.seat), rolled=True)
        return redirect(_another_roll(request))
    form = creation_form(posted(request), request.seat)
    if form.is_valid():
        # The budget, beside the button, says what is wrong with the other choices.
        with form.showing_refusals("name", C1="trade", P6="chosen", C2="", C4="", P5="", B1=""):
            return redirect(creation.create(request.write, **form.choices(), **form.details()))
    return _steps(request, form)


@at_table(READ)
def preview(request: TableRequest) -> HttpResponse:
    if request.campaign.rules.has_bases:
        raise Http404
    form = creation_form(request.GET, request.seat)
    return page(request, "characters/so_far.html", preview=form.preview())


def _steps(request: TableRequest, form: CreationForm, *, rolled: bool = False) -> HttpResponse:
    return page(
        request,
        "characters/create.html",
        form=form,
        preview=form.preview(),
        names=listed_names(request.campaign),
        rolled=rolled,
        another_roll=_another_roll(request),
    )


def _another_roll(request: TableRequest) -> str:
    return reverse("create", args=[request.campaign.pk], query={"roll": secrets.token_hex(4)})
