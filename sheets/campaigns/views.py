from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from campaign import access
from campaign.accounts.hosting import KEPT_FOR
from campaign.pages import TableRequest, page, posted, prompt
from campaign.seats.leaving import farewell, once_gone
from campaign.web.decorators import FORM, at_table
from campaign.zones import time_zones
from rules.names import fold
from sheets.campaigns import deleting
from sheets.campaigns.actions import change_settings
from sheets.campaigns.forms import CampaignForm, DeleteForm


@at_table(FORM, gm=True)
def settings(request: TableRequest) -> HttpResponse:
    campaign = request.campaign
    form = CampaignForm(posted(request), campaign)
    if form.is_valid():
        with form.showing_refusals("skills"):
            change_settings(request.write, **form.changes)
            messages.success(request, _("Saved."))
            return redirect("settings", campaign.pk)
    return page(request, "campaigns/settings.html", form=form, zones=sorted(time_zones()))


@once_gone
@require_http_methods(FORM)
def delete_campaign(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = access.own_seat(request, campaign_id)
    access.require_owner(seat)
    campaign, form = seat.campaign, DeleteForm(posted(request))
    if form.is_valid():
        if fold(form.cleaned_data["name"]) == fold(campaign.name):
            deleting.delete_campaign(seat)
            messages.success(request, _("{campaign} is deleted.").format(campaign=campaign))
            farewell(request)
            return redirect("home")
        form.add_error(
            "name",
            _("That is not its name. Type “{campaign}” to delete it.").format(campaign=campaign),
        )
    title = _("Delete {campaign}?").format(campaign=campaign)
    context = {"table": campaign, "days": KEPT_FOR.days}
    return prompt(request, form, title, "", template="campaigns/delete.html", **context)
