from django.urls import include, path, register_converter
from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    """A number small enough for any database to compare."""

    regex = "[0-9]{1,18}"


register_converter(IdConverter, "id")

urlpatterns = [
    path("", include("sheets.urls")),
    path("", include("campaign.urls")),
]

handler400 = "campaign.web.errors.bad_request"
handler403 = "campaign.web.errors.forbidden"
handler404 = "campaign.web.errors.not_found"
handler500 = "campaign.web.errors.server_error"
