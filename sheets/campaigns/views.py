from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from campaign import access
from campaign.decorators import FORM, at_table
from campaign.pages import TableRequest, page, posted, prompt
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


@require_http_methods(FORM)
def delete_campaign(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = access.own_seat(request, campaign_id)
    access.require_gm(seat)
    campaign, form = seat.campaign, DeleteForm(posted(request))
    if form.is_valid():
        if fold(form.cleaned_data["name"]) == fold(campaign.name):
            with transaction.atomic():
                deleting.delete_campaign(access.own_seat(request, campaign_id, lock=True))
            messages.success(request, _("{campaign} is deleted.").format(campaign=campaign))
            return redirect("home")
        form.add_error(
            "name",
            _("That is not its name. Type “{campaign}” to delete it.").format(campaign=campaign),
        )
    title = _("Delete {campaign}?").format(campaign=campaign)
    return prompt(request, form, title, "", template="campaigns/delete.html", table=campaign)
