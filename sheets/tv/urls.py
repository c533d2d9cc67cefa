from django.urls import path

from sheets.tv.views import display, link

urlpatterns = [
    path("campaigns/<id:campaign_id>/tv/", link.link, name="tv-link"),
    path("campaigns/<id:campaign_id>/tv/replace/", link.replace, name="replace-tv-link"),
    path("campaigns/<id:campaign_id>/tv/off/", link.switch_off, name="switch-tv-off"),
    path("tv/<slug:code>/", display.display, name="tv"),
    path("tv/<slug:code>/overlay/", display.display, {"overlay": True}, name="tv-overlay"),
    path("tv/<slug:code>/pictures/<id:character_id>/", display.picture, name="tv-picture"),
]
