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

handler400 = "campaign.views.errors.bad_request"
handler403 = "campaign.views.errors.forbidden"
handler404 = "campaign.views.errors.not_found"
handler500 = "campaign.views.errors.server_error"
