from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from campaign.guards import AsShownForm
from campaign.pages import TableRequest, back, posted, prompt
from campaign.web.decorators import FORM, WRITE, at_table
from sheets import access
from sheets.growth import actions
from sheets.growth.forms import TicksForm
from sheets.growth.queries import latest_opening
from sheets.rolling.queries import still_sealed


def _require_ticks(request: TableRequest) -> None:
    if not request.campaign.rules.growth:
        raise Http404


@at_table(FORM)
def tick_by_hand(request: TableRequest, character_id: int) -> HttpResponse:
    _require_ticks(request)
    character = access.played_character(request.seat, character_id)
    form = TicksForm(posted(request), character)
    if form.is_valid():
        with form.showing_refusals():
            actions.set_ticks(request.write, character, form.ticks())
            return back(request, character.get_absolute_url())
    title = _("{name}’s ticks").format(name=character)
    return prompt(request, form, title, _("Save"), template="growth/ticks.html")


@at_table(FORM, gm=True)
def open_growth(request: TableRequest) -> HttpResponse:
    _require_ticks(request)
    opening = latest_opening(request.campaign)
    form = AsShownForm(posted(request), about=opening and opening.number)
    if form.is_valid():
        actions.open_growth(request.write)
        return back(request)
    shown = {"is_open": opening and not opening.ended, "sealed": still_sealed(request.campaign.pk)}
    return prompt(
        request, form, _("Open growth?"), _("Open it"), template="growth/open.html", **shown
    )


@at_table(WRITE)
def grow(request: TableRequest, character_id: int) -> HttpResponse:
    _require_ticks(request)
    character = access.played_character(request.seat, character_id)
    actions.grow(request.write, character)
    return back(request, character.get_absolute_url())


@at_table(WRITE, gm=True)
def grow_for(request: TableRequest) -> HttpResponse:
    _require_ticks(request)
    shown = [pk for pk in request.POST.getlist("characters") if pk.isdecimal() and len(pk) < 18]
    actions.grow_for(request.write, [*map(int, shown)])
    return back(request)
