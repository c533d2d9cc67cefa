"""Taking a whole campaign away."""

from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse

from campaign.pages import TableRequest, page
from campaign.web.decorators import READ, at_table
from sheets.downloads import attachment
from sheets.files.exporting import export


@at_table(READ, gm=True)
def files(request: TableRequest) -> HttpResponse:
    return page(request, "files/page.html")


@at_table(READ, gm=True)
def export_campaign(request: TableRequest) -> HttpResponseBase:
    campaign = request.campaign
    headers = attachment(campaign.name, "json")
    return StreamingHttpResponse(export(campaign.pk), "application/json", headers=headers)
