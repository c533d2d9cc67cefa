from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaign.guards import AsShownForm
from campaign.pages import TableRequest, page, posted, prompt
from campaign.web.decorators import FORM, WRITE, at_table
from sheets.discord import actions
from sheets.discord.forms import AddressForm, TopicsForm
from sheets.discord.queries import webhook_of


@at_table(FORM, gm=True)
def settings(request: TableRequest) -> HttpResponse:
    webhook = webhook_of(request.campaign)
    form = AddressForm(posted(request), about=webhook)
    if form.is_valid():
        actions.connect(request.write, **form.cleaned_data["url"])
        messages.success(request, _("Saved. Send a test to see that it works."))
        return redirect("discord", request.campaign.pk)
    topics = TopicsForm(None, webhook)
    return page(
        request, "discord/settings.html", form=form, topics=topics, webhook=webhook, is_live=True
    )


@at_table(WRITE, gm=True)
def choose(request: TableRequest) -> HttpResponse:
    form = TopicsForm(request.POST, webhook_of(request.campaign))
    if form.is_valid():
        actions.choose(request.write, form.changes)
        messages.success(request, _("Saved."))
        return redirect("discord", request.campaign.pk)
    return prompt(request, form, _("What is posted"), _("Save"))


@at_table(WRITE, gm=True)
def send_test(request: TableRequest) -> HttpResponse:
    actions.ask_for_test(request.write)
    return redirect("discord", request.campaign.pk)


@at_table(FORM, gm=True)
def disconnect(request: TableRequest) -> HttpResponse:
    webhook = webhook_of(request.campaign)
    form = AsShownForm(posted(request), about=webhook)
    if form.is_valid():
        actions.disconnect(request.write)
        return redirect("discord", request.campaign.pk)
    lead = _("Skillbook stops posting, and forgets the address. What it has posted stays.")
    return prompt(request, form, _("Disconnect Discord?"), _("Disconnect"), lead=lead)
