from django.http import HttpResponse
from django.utils.translation import gettext as _

from campaign.decorators import WRITE, at_table
from campaign.pages import TableRequest, back, page
from sheets.cancelling import actions


@at_table(WRITE)
def cancel(request: TableRequest) -> HttpResponse:
    try:
        actions.cancel(request.write, request.POST.get("write", ""))
    except actions.TooLate as refusal:
        return page(request, "refused.html", title=_("Too late to cancel"), refusal=refusal)
    return back(request)
