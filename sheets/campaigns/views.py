from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from campaign import access
from campaign.decorators import FORM, at_table
from campaign.models import Campaign
from campaign.pages import TableRequest, page, posted, prompt
from campaign.seats.founding import found_campaign, runs_campaign
from campaign.writes import begin_write
from campaign.zones import time_zones
from rules.house import switches_of
from rules.names import fold
from sheets.campaigns import deleting
from sheets.campaigns.actions import change_settings
from sheets.campaigns.forms import CampaignForm, DeleteForm, NewCampaignForm
from sheets.campaigns.presets import PRESETS
from sheets.skill_list.actions import set_list


@require_http_methods(FORM)
def new_campaign(request: HttpRequest) -> HttpResponse:
    founder = access.founder_of(request)
    form = NewCampaignForm(posted(request))
    if form.is_valid():
        said = form.cleaned_data
        campaign = Campaign(name=said["name"], system=said["system"], time_zone=said["time_zone"])
        if "ladder" in switches_of(campaign.system) and said["ladder"]:
            campaign.house_rules = {"ladder": said["ladder"]}
        with transaction.atomic():
            if not runs_campaign(founder, campaign.name):
                with begin_write(found_campaign(campaign, founder.name, founder)) as write:
                    set_list(write, said["skills"])
                return redirect("people", campaign.pk)
        form.add_error("name", _("You run a campaign of that name already: see your home page."))
    zones = sorted(time_zones())
    return page(request, "campaigns/new.html", form=form, presets=PRESETS, zones=zones)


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
