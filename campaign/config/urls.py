from django.urls import include, path, register_converter
from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    """A number small enough for any database to compare."""

    regex = "[0-9]{1,18}"


register_converter(IdConverter, "id")

urlpatterns = [
    path("", include("sheets.urls")),
    path("", include("sheets.backups.urls")),
    path("", include("campaign.urls")),
]

handler400 = "campaign.errors.bad_request"
handler403 = "campaign.errors.forbidden"
handler404 = "campaign.errors.not_found"
handler500 = "campaign.errors.server_error"
