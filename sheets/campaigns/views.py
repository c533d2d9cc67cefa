from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaign.pages import TableRequest, page, posted
from campaign.web.decorators import FORM, at_table
from campaign.zones import time_zones
from sheets.campaigns.actions import change_settings
from sheets.campaigns.forms import CampaignForm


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
