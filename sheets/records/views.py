from django.http import HttpResponse

from campaign.decorators import READ, at_table
from campaign.pages import TableRequest, page


@at_table(READ)
def records(request: TableRequest) -> HttpResponse:
    return page(request, "history/base.html")


@at_table(READ)
def fallen(request: TableRequest) -> HttpResponse:
    return page(request, "history/base.html")
