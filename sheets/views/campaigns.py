from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from campaign import access, seats
from campaign.models import Campaign
from campaign.pages import TableRequest, page, posted
from campaign.table import FORM, at_table
from campaign.turns import take_turn
from sheets import demo
from sheets.actions.skills import set_list
from sheets.forms.campaigns import CampaignForm, NewCampaignForm, time_zones
from sheets.presets import PRESETS
from sheets.queries import listed_names


@require_http_methods(FORM)
def new_campaign(request: HttpRequest) -> HttpResponse:
    founder = access.founder_of(request)
    form = NewCampaignForm(posted(request))
    if form.is_valid():
        said = form.cleaned_data
        campaign = Campaign(name=said["name"], system=said["system"], time_zone=said["time_zone"])
        if campaign.system == "letters" and said["ladder"]:
            campaign.house_rules = {"ladder": said["ladder"]}
        with transaction.atomic():
            if not seats.runs_campaign(founder, campaign.name):
                with take_turn(seats.found(campaign, founder.name, founder)) as turn:
                    set_list(turn, said["skills"])
                return redirect("people", campaign.pk)
        form.add_error("name", "You run a campaign of that name already: see your home page.")
    zones = sorted(time_zones())
    return page(request, "campaigns/new.html", form=form, presets=PRESETS, zones=zones)


@require_POST
def add_samples(request: HttpRequest) -> HttpResponse:
    founder = access.founder_of(request)
    with transaction.atomic():
        if not seats.runs_campaign(founder, demo.SALT_ROAD):
            demo.add_samples(founder)
    return redirect("home")


@at_table(FORM, gm=True)
def settings(request: TableRequest) -> HttpResponse:
    campaign = request.campaign
    initial = {"name": campaign.name, "time_zone": campaign.time_zone}
    form = CampaignForm(posted(request), initial=initial | {"skills": listed_names(campaign)})
    if form.is_valid():
        with form.showing_refusals("skills"):
            if "skills" in form.changes:
                set_list(request.turn, form.changes.pop("skills"))
            Campaign.objects.filter(pk=campaign.pk).update(**form.changes)
            messages.success(request, "Saved.")
            return redirect("settings", campaign.pk)
    return page(request, "campaigns/settings.html", form=form, zones=sorted(time_zones()))
