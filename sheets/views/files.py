"""Taking a whole campaign away, and deleting one. Neither is a turn."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from campaign import access
from campaign.forms import Form, Line
from campaign.pages import TableRequest, page, posted, prompt
from campaign.table import FORM, READ, at_table
from rules.words import fold
from sheets.downloads import attachment

ENTRIES_AT_A_TIME = 500


class DeleteForm(Form):
    name = Line("Type its name to confirm")


@at_table(READ, gm=True)
def files(request: TableRequest) -> HttpResponse:
    return page(request, "files/page.html")


@at_table(READ, gm=True)
def export_campaign(request: TableRequest) -> HttpResponseBase:
    from sheets.campaign_file.writing import write

    campaign = request.campaign
    headers = attachment(campaign.name, "json")
    return StreamingHttpResponse(write(campaign.pk), "application/json", headers=headers)


@require_http_methods(FORM)
def delete_campaign(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = access.own_seat(request, campaign_id)
    access.require_gm(seat)
    campaign, form = seat.campaign, DeleteForm(posted(request))
    if form.is_valid():
        if fold(form.cleaned_data["name"]) == fold(campaign.name):
            with transaction.atomic():
                last = access.own_seat(request, campaign_id, lock=True).campaign.last_entry
                # In parts, newest first, or Django would gather the whole log in memory.
                for low in range(last, -ENTRIES_AT_A_TIME, -ENTRIES_AT_A_TIME):
                    campaign.entries.filter(number__gt=low).delete()
                campaign.delete()
            messages.success(request, f"{campaign} is deleted.")
            return redirect("home")
        form.add_error("name", f"That is not its name. Type “{campaign}” to delete it.")
    title = f"Delete {campaign}?"
    return prompt(request, form, title, "", template="campaigns/delete.html", table=campaign)
