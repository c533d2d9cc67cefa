from django.http import HttpResponse
from django.utils.translation import gettext as _

from campaign.pages import TableRequest, back, posted, prompt
from campaign.web.decorators import FORM, at_table
from sheets import access
from sheets.party.tonight import actions
from sheets.party.tonight.forms import LendForm, PickForm


@at_table(FORM, gm=True)
def pick(request: TableRequest) -> HttpResponse:
    form = PickForm(posted(request), request.campaign)
    if form.is_valid():
        actions.pick(request.write, form.characters())
        return back(request)
    lead = _("This holds until the game session ends. Anybody else joins by rolling.")
    return prompt(request, form, _("Who is here tonight?"), _("Save"), lead=lead)


@at_table(FORM)
def lend(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.owned_character(request.seat, character_id)
    form = LendForm(posted(request), character)
    if form.is_valid():
        with form.showing_refusals("to"):
            actions.lend(request.write, character, form.changes.get("to", character.borrower))
            return back(request, character.get_absolute_url())
    lead = _(
        "Until this game session ends, or the next if none is under way, they can roll and keep "
        "count of HP, coin and gear. Private notes stay private. Pick “Nobody” to end the loan."
    )
    return prompt(request, form, _("Lend {name}").format(name=character), _("Save"), lead=lead)
