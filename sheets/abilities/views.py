from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaign.pages import TableRequest, posted, prompt
from campaign.web.decorators import FORM, at_table
from sheets.abilities.actions import set_abilities
from sheets.abilities.forms import AbilitiesForm


@at_table(FORM, gm=True)
def abilities(request: TableRequest) -> HttpResponse:
    form = AbilitiesForm(posted(request), request.campaign)
    if form.is_valid():
        with form.showing_refusals():
            set_abilities(request.write, **form.settings())
            return redirect("fields", request.campaign.pk)
    return prompt(request, form, _("Ability scores"), _("Save"), template="abilities/change.html")
