from django.http import HttpResponse
from django.utils.translation import gettext as _

from campaign.pages import TableRequest, back, page, posted
from campaign.web.decorators import FORM, at_table
from sheets.dice.actions import roll_dice
from sheets.dice.forms import OwnDiceForm
from sheets.gear.packs import Pack


@at_table(FORM, gm=True)
def gm_dice(request: TableRequest) -> HttpResponse:
    form = OwnDiceForm(posted(request), Pack.of_party(request.campaign))
    if form.is_valid():
        with form.showing_refusals("dice"):
            roll_dice(request.write, None, form.roll(), **form.options)
            return back(request)
    buttons = form.buttons(gm=True)
    return page(request, "dice/roll.html", form=form, title=_("Roll as the GM"), buttons=buttons)
