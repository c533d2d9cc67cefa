"""The page on which the GM sets the house rules."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaign.pages import TableRequest, page, posted
from campaign.web.decorators import FORM, at_table
from sheets.house_rules import actions
from sheets.house_rules.forms import HouseRulesForm


@at_table(FORM, gm=True)
def house_rules(request: TableRequest) -> HttpResponse:
    if "preview" in request.GET:
        form = HouseRulesForm(request.GET, request.campaign)
        return page(request, "house_rules/fields.html", form=form)
    form = HouseRulesForm(posted(request), request.campaign)
    if form.is_valid():
        with form.showing_refusals():
            actions.set_rules(request.write, **form.changed_rules())
            messages.success(request, _("Saved. The rulebook says so too."))
            return redirect("house-rules", request.campaign.pk)
    return page(request, "house_rules/settings.html", form=form)
