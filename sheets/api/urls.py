from django.urls import URLPattern, include, path

from sheets.api import views
from sheets.api.authentication import for_programs
from sheets.api.v1 import api

v1 = [
    URLPattern(each.pattern, for_programs(each.callback), name=each.name)
    for each in api.urls[0]
    if isinstance(each, URLPattern)
]

urlpatterns = [
    path("api/v1/", include((v1, api.urls_namespace))),
    path("campaigns/<id:campaign_id>/tokens/", views.own_tokens, name="tokens"),
    path("campaigns/<id:campaign_id>/tokens/revoke/", views.revoke, name="revoke-token"),
]
