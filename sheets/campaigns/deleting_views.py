from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from campaign import access
from campaign.accounts.hosting import KEPT_FOR
from campaign.forms import Form, ShortText
from campaign.pages import posted, prompt
from campaign.seats.leaving import farewell, once_gone
from campaign.web.decorators import FORM
from rules.names import fold
from sheets.campaigns import deleting


class DeleteForm(Form):
    name = ShortText(gettext_lazy("Type its name to confirm"))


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
