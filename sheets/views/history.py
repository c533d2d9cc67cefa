from django.http import HttpResponse

from campaign.pages import TableRequest, page
from campaign.table import READ, at_table
from sheets.log import lines

PAGE = 30


@at_table(READ)
def history(request: TableRequest) -> HttpResponse:
    entries = request.campaign.entries.order_by("-number")
    if (before := request.GET.get("before", "")[:9]).isdecimal():
        entries = entries.filter(number__lt=before)
    found = lines.read(request.seat, entries, PAGE + 1)
    older = found[PAGE - 1].number if len(found) > PAGE else None
    return page(request, "sheets/history.html", lines=found[:PAGE], older=older)
