from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from campaign import access
from campaign.models import Account, Campaign, new_code
from campaign.pages import page, posted
from campaign.seats.founding import start_campaign
from campaign.web.decorators import FORM
from campaign.writing.writes import begin_write
from campaign.zones import time_zones
from rules.refusal import Refusal
from sheets.campaigns.new.forms import NewCampaignForm
from sheets.campaigns.presets import presets
from sheets.campaigns.skill_list.actions import set_lines
from sheets.fields.actions import add_missing, add_old_school
from sheets.fields.definitions import SETTINGS
from sheets.house_rules.actions import set_rules


@require_http_methods(FORM)
def new_campaign(request: HttpRequest) -> HttpResponse:
    founder = access.founder_of(request)
    if "preview" in request.GET:
        return page(request, "house_rules/fields.html", form=NewCampaignForm(request.GET, founder))
    form = NewCampaignForm(posted(request), founder)
    if form.is_valid():
        with form.showing_refusals("name"):
            return redirect("people", _start(founder, form).pk)
    zones = sorted(time_zones())
    lists = presets() | {key: [*card.skills] for key, card in form.cards.items() if card.skills}
    return page(request, "campaigns/new.html", form=form, presets=lists, zones=zones)


@transaction.atomic
def _start(founder: Account, form: NewCampaignForm) -> Campaign:
    said, rules, like = form.cleaned_data, form.chosen_rules, form.card.like
    key = said["key"] or new_code()
    campaign = Campaign(
        name=said["name"],
        time_zone=said["time_zone"],
        language=get_language(),
        system=rules.name,
        house_rules=rules.house.to_json(),
        own_abilities=like.own_abilities if like else [],
    )
    gm = start_campaign(founder, campaign)
    if first := Campaign.objects.filter(seats__account=founder, seats__receipts__key=key).first():
        again = _(
            "This page has started {campaign} already: see your home page. Rename it in its "
            "settings, or reload this page to start another."
        )
        raise Refusal(again.format(campaign=first))
    with begin_write(gm) as write:
        write.seat.receipts.create(key=key)
        set_lines(write, form.lines)
        ties = dict(like.skills.filter(listed=True).values_list("name", "ability")) if like else {}
        set_rules(write, {skill: ties.get(skill.name, "") for skill in campaign.skills.all()})
        if like:
            add_missing(write, like.sheet_fields.values(*SETTINGS))
        elif said["old_school"] and rules.has_levels:
            add_old_school(write)
    return campaign
