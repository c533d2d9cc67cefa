"""New characters, levels, and what they bring."""

from django.http import HttpResponse
from django.shortcuts import redirect

from campaign.pages import TableRequest, back, page, posted, prompt
from campaign.table import FORM, READ, WRITE, at_table
from rules.letters import LETTERS_PER_LEVEL, Letters
from sheets import access, queries
from sheets.actions import creation, levels
from sheets.forms.creation import creation_form
from sheets.forms.growth import LevelForm, PlaceForm, RewardForm


@at_table(FORM)
def create(request: TableRequest) -> HttpResponse:
    form = creation_form(posted(request), request.seat)
    if form.is_valid():
        # The budget, beside the button, says what is wrong with the other choices.
        with form.showing_refusals("name", C1="trade", P6="chosen", C2="", C4="", P5="", B1=""):
            return redirect(creation.create(request.turn, **form.choices(), **form.details()))
    names = queries.listed_names(request.campaign)
    return page(request, "characters/create.html", form=form, preview=form.preview(), names=names)


@at_table(READ)
def preview(request: TableRequest) -> HttpResponse:
    form = creation_form(request.GET, request.seat)
    return page(request, "characters/create.html#preview", preview=form.preview())


@at_table(FORM)
def set_level(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.own_character(request.seat, character_id)
    form = LevelForm(posted(request), initial={"level": character.level + 1})
    if form.is_valid():
        levels.set_level(request.turn, character, form.cleaned_data["level"])
        return back(request, character.get_absolute_url())
    return prompt(request, form, f"{character} is level {character.level}", "Change level")


@at_table(FORM)
def spend(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.own_character(request.seat, character_id)
    rules, rows = request.campaign.rules, queries.sheet_rows(character)
    form = PlaceForm(posted(request))
    form.add_steppers(rows)
    if form.is_valid():
        with form.showing_refusals():
            levels.place(request.turn, character, form.amounts())
            return redirect(character)
    context = {"character": character, "form": form, "rules": rules, "budget": character.waiting}
    if isinstance(rules, Letters):
        chances = [rules.dice(r.value).chance_of_maximum for r in rows if r.value < rules.top]
        context |= {"budget": LETTERS_PER_LEVEL, "rolls": len(chances)}
        if request.seat.sees_odds:
            context["worth"] = float(sum(chances))
    return page(request, "levels/spend.html", **context)


@at_table(WRITE)
def roll_all(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.own_character(request.seat, character_id)
    levels.roll_all(request.turn, character)
    return redirect(character)


@at_table(WRITE)
def buy_roll(request: TableRequest, character_id: int, number: int) -> HttpResponse:
    character = access.own_character(request.seat, character_id)
    levels.buy_roll(request.turn, character, after=number)
    return redirect(character)


@at_table(FORM, gm=True)
def reward(request: TableRequest) -> HttpResponse:
    form = RewardForm(posted(request), request.campaign)
    if form.is_valid():
        said = form.cleaned_data
        with form.showing_refusals("xp"):
            amounts = {"xp": said["xp"], "coin": said["coin"]}
            levels.reward(
                request.turn, form.characters(), split=said["share"] == "split", **amounts
            )
            return back(request)
    return prompt(request, form, "Give XP and coin", "Give")
